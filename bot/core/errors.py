"""Errors for whoever hosts the bot."""


class HostError(Exception):
    """Something that the host can mend. The message is one line that says what, and how."""


class AlreadyRunning(HostError):
    """Another process holds the database, or these shards of it."""

    def __init__(self, where: str) -> None:
        super().__init__(f"Another Upcard is running {where}. Stop that one first.")
