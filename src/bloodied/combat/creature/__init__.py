"""One creature in play. Each rule here takes a creature and gives the next, and works with any Chance."""
