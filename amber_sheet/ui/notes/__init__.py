"""Notes with a little Markdown and mentions, and what links to a record."""
