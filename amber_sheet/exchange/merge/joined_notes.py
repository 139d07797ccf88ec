"""Combines two conflicting versions of a note, so that neither writer's text is lost."""

import re
from collections import Counter

PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
SENTENCE = re.compile(r"\S.*?(?:[.!?][^\w\s]*(?=\s)|$)", re.MULTILINE)


def joined_notes(mine: str, theirs: str) -> str:
    """Return the text `mine`, followed by the passages of the text `theirs` that are new to `mine`."""
    return "\n\n".join(filter(None, [mine, *new_paragraphs(mine, theirs)]))


def new_paragraphs(mine: str, theirs: str) -> list[str]:
    """Return the paragraphs of `theirs` that have a sentence missing from `mine`.

    Each paragraph is cut to start at its first such sentence.
    """
    unmatched = Counter(sentence.strip() for sentence in SENTENCE.findall(mine))
    parts = []
    for paragraph in PARAGRAPH_BREAK.split(theirs):
        for found in SENTENCE.finditer(paragraph):
            if not unmatched[sentence := found[0].strip()]:
                parts.append(paragraph[found.start() :].rstrip())
                break
            unmatched[sentence] -= 1
    return parts
