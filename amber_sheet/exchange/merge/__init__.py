"""What taking in another file would change, and making the changes that are accepted."""
