"""The page of house rules and of the table's own moves."""
