"""From a typed line to an action."""
