"""Works out what one sheet has, who holds it and who sees it, and has the verbs that change one sheet."""
