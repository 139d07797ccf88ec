"""What the sheets of all kinds share."""
