"""The one error that a user is meant to see."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""
