"""Party sheets and monster spreadsheets."""
