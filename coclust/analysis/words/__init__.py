"""Single words and word clusters."""
