"""An object's sheets."""
