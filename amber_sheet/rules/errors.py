class RuleError(Exception):
    """A move or edit that is not allowed now. The message is a sentence for a player."""
