"""The edits of a user's themes: pure functions from a run to the next. `table` lists them."""
