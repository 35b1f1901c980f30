"""The actions that keep the books: who is on the table, their sheets, the rules and prepared encounters."""
