"""A run as a whole, and two runs side by side."""
