"""Readers of particular kinds of special ability, which are asked before the general reader of descriptions."""
