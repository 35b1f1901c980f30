"""Who fights whom, and how they behave."""
