"""Running the checks on stored games, and what follows from them."""
