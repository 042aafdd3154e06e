"""Study, its themes and edits, and the workspace that keeps them."""
