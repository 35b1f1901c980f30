"""Results as text, pages and charts."""
