"""Keeps what both sides wrote, in a clash of notes."""

import re
from collections import Counter

PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
SENTENCE = re.compile(r"\S.*?(?:[.!?][^\w\s]*(?=\s)|$)", re.MULTILINE)


def joined_notes(mine: str, theirs: str) -> str:
    """Mine, then each paragraph of theirs from its first new sentence on, which keeps its sense."""
    unmatched = Counter(sentence.strip() for sentence in SENTENCE.findall(mine))
    parts = [mine]
    for paragraph in PARAGRAPH_BREAK.split(theirs):
        for found in SENTENCE.finditer(paragraph):
            if not unmatched[sentence := found[0].strip()]:
                parts.append(paragraph[found.start() :].rstrip())
                break
            unmatched[sentence] -= 1
    return "\n\n".join(parts)
