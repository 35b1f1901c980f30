"""The table as data and as words."""
