"""Effects as data: the catalogue, their modifiers, and the stance that those add up to."""
