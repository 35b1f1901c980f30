"""What simulated creatures choose to do, as data, and a player that does it by the table's own rules."""
