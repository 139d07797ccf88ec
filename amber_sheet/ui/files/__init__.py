"""Opening, saving and autosaving a window's campaign, and the questions that those ask."""
