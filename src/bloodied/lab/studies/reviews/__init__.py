"""A review: what a system does to play, level by level, beside another."""
