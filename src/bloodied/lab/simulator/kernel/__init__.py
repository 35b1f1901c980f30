"""The compiled simulator. It walks tables of whole numbers, and knows no system."""
