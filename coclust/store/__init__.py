"""Workspaces, exports and the report."""
