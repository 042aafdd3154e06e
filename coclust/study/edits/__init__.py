"""The edits of a user's themes. Each module here registers its own, with `@edit`."""
