"""The tracker: the table language, turn order, the clock, views and the campaign file."""
