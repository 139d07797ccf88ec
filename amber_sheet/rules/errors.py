class RuleError(Exception):
    """Raised when a move or edit is not allowed. The message is a sentence fit to show to the user."""
