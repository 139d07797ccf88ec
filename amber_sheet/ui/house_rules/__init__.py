"""The rules of this table: house rules, its own moves and features, and bringing them in."""
