"""The rules page: house rules, and the table's own moves and features."""
