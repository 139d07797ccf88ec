"""Cards, landscapes and dice in the window."""
