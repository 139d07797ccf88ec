"""What the sheets of objects, locations and shadows share."""
