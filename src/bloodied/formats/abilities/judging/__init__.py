"""Whether what no rule plays may decide a fight, kind by kind. `coverage.py`, beside this folder, asks each in turn."""
