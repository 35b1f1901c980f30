"""The fight: the contract that systems fulfil, effects, and the actions that a turn is made of."""
