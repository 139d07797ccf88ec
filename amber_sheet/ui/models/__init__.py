"""Item models: they ask the rules, and turn edits into verbs."""
