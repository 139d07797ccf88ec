"""The control that says who sees a record, and the dialog that shows what else would come to light."""
