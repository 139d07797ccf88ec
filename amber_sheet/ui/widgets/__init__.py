"""Controls that bind to one row of an item model, and the layouts that hold them."""
