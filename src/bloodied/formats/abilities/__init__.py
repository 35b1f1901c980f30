"""Special abilities and spells in a stat block's words, each read into an Ability."""
