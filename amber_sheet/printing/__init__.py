"""Turns a campaign into plain data, which Typst makes into a PDF or page pictures, without Qt."""
