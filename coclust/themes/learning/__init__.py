"""What the user has taught, and what follows from it."""
