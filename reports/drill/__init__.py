"""A quiz made from the player's own leaks."""
