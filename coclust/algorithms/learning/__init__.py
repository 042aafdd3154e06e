"""The arithmetic of Learn: placing documents by the few that the user placed."""
