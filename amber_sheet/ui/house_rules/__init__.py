"""Edits a campaign's house rules and its own moves and features, and imports them from other files."""
