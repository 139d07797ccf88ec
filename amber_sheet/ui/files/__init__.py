"""Opening, saving and autosaving a window's campaign, and the prompts for doing so."""
