"""The parts that systems are put together from, and the few that several systems share."""
