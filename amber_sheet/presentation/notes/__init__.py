"""Reading and editing the Markdown of notes."""
