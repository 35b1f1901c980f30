"""What a system is asked, and the base games' rules that it gets unasked."""
