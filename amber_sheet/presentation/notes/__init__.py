"""The small Markdown of notes: reading it, and editing it."""
