"""The verbs that make and change records, advances and house rules, and set who sees what."""
