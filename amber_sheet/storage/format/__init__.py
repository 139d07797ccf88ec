"""A file's bytes to a campaign, and back."""
