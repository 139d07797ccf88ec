"""Opens, saves and autosaves a window's campaign, and asks the questions that those need."""
