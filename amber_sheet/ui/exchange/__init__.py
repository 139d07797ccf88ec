"""Holds the dialogs for Hand Out and Take In."""
