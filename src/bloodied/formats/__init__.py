"""Creatures from fields, stat blocks, spreadsheets and character builders, each read into a Sheet."""
