"""The immutable values that a campaign is made of, and what each field declares."""
