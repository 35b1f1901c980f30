"""Creature fields as the old-school game has them, over those that every game shares."""
