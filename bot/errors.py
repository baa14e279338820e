"""Errors for whoever hosts the bot."""


class HostError(Exception):
    """Something that the host can mend. The message is one line that says what, and how."""
