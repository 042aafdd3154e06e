"""The package's exceptions."""


class InputError(ValueError):
    """Bad input or settings. The message is for the user and names the cause."""


class Stopped(Exception):
    """Raised by a progress callback to end the work that called it."""
