"""Duels, solved exactly."""
