"""How two versions of a text differ."""

import re
from difflib import SequenceMatcher
from itertools import groupby, takewhile
from typing import NamedTuple

WORD = re.compile(r"\s*\S+")
# Words that both have are shown this far from a difference.
CONTEXT = 12


class Run(NamedTuple):
    text: str
    differs: bool = False


def _shared_word_positions(text: str, other: str) -> set[int]:
    words = text.split()
    # One word that both happen to have, such as "the", would only break up a new sentence.
    return {
        n
        for block in SequenceMatcher(None, words, other.split()).get_matching_blocks()
        for n in range(block.a, block.a + block.size)
        if block.size > 1 or n in (0, len(words) - 1)
    }


def in_common(text: str, other: str) -> str:
    shared = _shared_word_positions(text, other)
    return " ".join(word for n, word in enumerate(text.split()) if n in shared)


def runs_marking_differences(text: str, other: str) -> tuple[Run, ...]:
    """Split `text` into runs that `other` has or lacks. A long shared run loses its middle."""
    words, shared, runs = WORD.findall(text), _shared_word_positions(text, other), []
    for differs, numbers in groupby(range(len(words)), lambda n: n not in shared):
        run = [words[n] for n in numbers]
        if not differs and len(run) > 3 * CONTEXT:
            run[CONTEXT:-CONTEXT] = [" …"]
        runs.append(Run("".join(run), differs))
    return tuple(runs)


def old_to_new(old: str, new: str) -> str:
    """Such as "psyche 0 → +3". Shared leading words are said once, unless they are quoted."""
    pairs = zip(old.split(" ")[:-1], new.split(" ")[:-1], strict=False)
    repeated = len(list(takewhile(lambda pair: pair[0] == pair[1] and "“" not in pair[0], pairs)))
    return f"{old} → {' '.join(new.split(' ')[repeated:])}"
