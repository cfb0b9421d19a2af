"""Declining a change."""


class RefusalError(Exception):
    """The change would do harm. The message tells the author why."""
