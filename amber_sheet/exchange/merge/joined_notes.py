"""Joining two clashing versions of a note, so that neither writer's text is lost."""

import re
from collections import Counter

PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
SENTENCE = re.compile(r"\S.*?(?:[.!?][^\w\s]*(?=\s)|$)", re.MULTILINE)


def joined_notes(mine: str, theirs: str) -> str:
    return "\n\n".join(filter(None, [mine, *new_paragraphs(mine, theirs)]))


def new_paragraphs(mine: str, theirs: str) -> list[str]:
    """The paragraphs of `theirs` with a sentence that `mine` lacks, each from that sentence on."""
    unmatched = Counter(sentence.strip() for sentence in SENTENCE.findall(mine))
    parts = []
    for paragraph in PARAGRAPH_BREAK.split(theirs):
        for found in SENTENCE.finditer(paragraph):
            if not unmatched[sentence := found[0].strip()]:
                parts.append(paragraph[found.start() :].rstrip())
                break
            unmatched[sentence] -= 1
    return parts
