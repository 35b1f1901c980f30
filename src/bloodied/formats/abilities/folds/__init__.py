"""What a table applies by hand, worked into the lab's copy of a sheet. Start at `folding.py` and `lighting.py`."""
