"""What polywer raises and warns with."""


class InputError(ValueError):
    """Bad input or usage. The message is whole: it names the place, the cause and the way out."""


class UnknownOptionError(InputError, TypeError):
    """A keyword that the API does not have. It is a TypeError too, as from any Python function."""


class LostWorkerError(RuntimeError):
    """A process that had a part of the work was killed, so there is no result."""


class PolywerWarning(UserWarning):
    """Something that a user should know about a result that is nevertheless right."""
