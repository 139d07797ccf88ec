"""Opens, saves and autosaves a window's campaign, and shows the prompts and file dialogs for doing so."""
