"""Reading the paragraph that describes an ability, as the phrases of its brackets. Start at `prose.py`."""
