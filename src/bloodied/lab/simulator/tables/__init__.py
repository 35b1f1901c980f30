"""The rules' outcomes as tables of whole numbers, filled in as the kernel comes to need them."""
