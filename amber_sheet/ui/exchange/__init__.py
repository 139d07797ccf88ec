"""The dialogs for Hand Out and Take In."""
