"""The MC's side of the story: threats, moves after a miss, and a session's prep."""
