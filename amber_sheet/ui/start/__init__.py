"""From the command line to the first window."""
