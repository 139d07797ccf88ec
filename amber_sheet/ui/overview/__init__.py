"""The pages that belong to the whole campaign."""
