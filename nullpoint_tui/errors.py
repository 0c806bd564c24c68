"""The one error that users are meant to read."""


class Refusal(Exception):
    """A request that changed nothing. Its message names the cause and the way out."""
