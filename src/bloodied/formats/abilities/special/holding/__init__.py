"""Holds, reprisals and harm to gear: a second reading of their descriptions."""
