class ThenceError(Exception):
    """Thence could not do what was asked. The message says why."""


class ThenceWarning(UserWarning):
    """Part of a result may be wrong or missing."""
