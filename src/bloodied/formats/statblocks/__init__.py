"""Published stat blocks, pasted as text."""
