class Refusal(Exception):
    """Raised when something cannot be done.

    Nothing was changed, and the message is for the player.
    """


class Incomplete(Refusal):
    """Raised when a line needs more words, which only the player can give."""


class FileInTheWay(Refusal):
    """Raised when a file to be written exists, and the player has not said to replace it."""
