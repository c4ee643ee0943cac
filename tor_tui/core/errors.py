class Refusal(Exception):
    """Something cannot be done, and nothing was changed. The message is for the player."""
