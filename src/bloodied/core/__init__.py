"""Dice, chance, creature sheets and the contract that every system fulfils."""
