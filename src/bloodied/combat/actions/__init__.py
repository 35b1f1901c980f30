"""Everything that can happen in play, as typed actions that name creatures by id."""
