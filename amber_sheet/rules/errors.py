class RuleError(Exception):
    """A move or an edit is not allowed. The message is a sentence fit to show to the user."""
