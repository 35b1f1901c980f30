"""Holds, reprisals and harm to gear: reading their descriptions, and judging what is left of them."""
