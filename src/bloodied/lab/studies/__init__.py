"""Many simulations put to one question."""
