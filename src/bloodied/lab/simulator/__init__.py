"""Whole days, played many times over."""
