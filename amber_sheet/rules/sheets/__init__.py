"""What one sheet has, who holds it and who sees it, with the small verbs that change just that sheet."""
