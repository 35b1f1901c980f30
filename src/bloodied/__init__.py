"""Wounds, dying and recovery for d20 tables that do not play with plain hit points."""
