"""Arranges widgets, and gives them colours, help and an order for Tab."""
