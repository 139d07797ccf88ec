"""Makes and changes records, advances and house rules, and sets who sees each record."""
