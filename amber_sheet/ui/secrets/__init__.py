"""Holds the control that sets who sees a record, and the dialog that shows what else would be revealed."""
