"""The user's themes and verdicts, and every way in which they change."""
