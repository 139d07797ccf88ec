"""Helpers for English text: lists and plurals, matching names, and right-to-left writing."""
