"""Works out what taking in another file would change, and makes the changes that are accepted."""
