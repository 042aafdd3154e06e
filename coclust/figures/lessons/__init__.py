"""The lessons' figures, in type that can be read from the back of a room."""
