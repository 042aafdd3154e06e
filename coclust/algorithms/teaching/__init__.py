"""The arithmetic behind the user's edits: splitting, placing, and learning from examples."""
