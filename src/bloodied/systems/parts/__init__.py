"""The rules that several systems share."""
