"""Paints shadows, locations and realms as landscapes, in SVG."""
