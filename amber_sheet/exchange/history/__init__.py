"""Tracks the edits made to each file, and decides whose value wins where two files in a merge differ."""
