"""Moved."""

from bloodied.formats.abilities.special.holding.rereading import reread_holds

__all__ = ["reread_holds"]
