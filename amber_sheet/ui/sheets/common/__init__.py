"""What the sheets of several kinds share."""
