"""The story of a session or a record, told from the log without its rolls."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import merge

from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.audience_text import secrecy_mark
from amber_sheet.presentation.sentences.log_text import markdown_escaped, sentence
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import (
    PROMISE,
    Act,
    Advancement,
    Answer,
    Feat,
    Handover,
    Happening,
    LogLine,
    Note,
    Plot,
    Struck,
)
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.records import Character, NotePage, Record, Tie
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.text.direction import isolated, unisolated
from amber_sheet.text.grammar import listed, signed

STORY = (Plot, Happening, Handover, Advancement, Feat, Act, Answer, Struck, Note)


def story_of(c: Campaign, session: int) -> list[LogLine]:
    lines = (line for run in c.log.since(session) for line in run.lines)
    return [line for line in lines if line.session == session and isinstance(line, STORY)]


def is_bookkeeping(line: LogLine) -> bool:
    """Whether a line of the story is summed up instead of told."""
    is_a_count = isinstance(line, Happening) and line.what in ("harmed", "healed", "experience")
    return is_a_count or isinstance(line, Act | Answer | Struck)


def plot_in(story: Iterable[LogLine]) -> list[LogLine]:
    return [line for line in story if not is_bookkeeping(line)]


def cast_of(c: Campaign, session: int) -> list[Record]:
    lines = (line for run in c.log.since(session) for line in run.lines if line.session == session)
    records = filter(None, map(c.records.get, dict.fromkeys(id for line in lines for id in line.links())))
    cast = (record for record in records if not isinstance(record, Tie | NotePage))
    return sorted(cast, key=lambda record: not isinstance(record, Character))


def bookkeeping_of(c: Campaign, session: int, story: Iterable[LogLine]) -> list[str]:
    harm, experience, acts = defaultdict[str, list[str]](list), Counter[str](), Counter[str]()
    for line in story:
        match line:
            case Happening(what="harmed", subject=who, word=level) | Answer(character=who, harm=str(level)):
                harm[who].append(level)
            case Happening(what="experience"):
                experience[line.subject] += line.amount
            case Act():
                acts[line.object] += 1
    sums = {
        "Harm taken": [f"{c.name_of(id)} was {listed(dict.fromkeys(levels))}" for id, levels in harm.items()],
        "Experience, besides rolls": [f"{c.name_of(id)} {signed(n)}" for id, n in experience.items() if n],
        "Moves that objects made": [f"{c.name_of(id)} ×{n}" for id, n in acts.items()],
    }
    lines = [f"{title}: {' · '.join(parts)}" for title, parts in sums.items() if parts]
    return [*lines, *respect_phrases(c, session)]


def history_of(c: Campaign, ids: Iterable[str]) -> Iterator[LogLine]:
    """The story's lines about these records, the latest first."""
    keys = (key for id in sorted(ids) for key in (id, mention(id)))
    lines = merge(*map(c.log.latest_about, keys), key=lambda line: line.phase, reverse=True)
    return (line for line in lines if isinstance(line, STORY))


def respect_phrases(c: Campaign, session: int) -> list[str]:
    """What each player's character gained in a session, and what each spent."""
    gained, spent = [], []
    for who in player_characters(c):
        entries = [
            one
            for one in c.ledger.about(who.id, session)
            if (one.session, one.character) == (session, who.id)
        ]
        gain = Respect(
            sum(max(0, one.real) for one in entries), sum(max(0, one.ephemeral) for one in entries)
        )
        loss = sum(gain) - sum(one.real + one.ephemeral for one in entries)
        gained += [f"{who.title} +{gain}"] if any(gain) else []
        spent += [f"{who.title} {loss}"] if loss else []
    return [
        f"Respect {how}: {' · '.join(parts)}"
        for how, parts in (("gained", gained), ("spent", spent))
        if parts
    ]


def all_pages(c: Campaign) -> list[NotePage]:
    return c.records.of_kind(NotePage) if c.copy else c.records.every(NotePage)


def recap(public: Campaign, session: int, page: NotePage | None) -> str:
    """A session as Markdown for the players' chat. `public` and `page` must already have no secrets."""
    title = f"Session {session}" + (f": {markdown_escaped(page.title)}" if page and page.name else "")
    notes = with_names(public, page.notes).strip() if page else ""
    story = story_of(public, session)
    lines = [*(sentence(public, line) for line in plot_in(story)), *bookkeeping_of(public, session, story)]
    items = "\n".join(f"- {markdown_escaped(' '.join(line.split()))}" for line in lines if line)
    return unisolated("\n\n".join(filter(None, (f"## {title}", notes, items)))) + "\n"


def page_phrase(page: NotePage) -> str:
    kind = "A page" if page.session is None else f"Session {page.session}"
    return " · ".join(filter(None, (kind, isolated(page.date))))


def sentence_with_links(c: Campaign, line: LogLine) -> list[tuple[str, str | None]]:
    """A line's sentence in pieces, each with the id of the record that it names, or None."""
    mentioned = Mentions(c).in_note(line.text) if isinstance(line, Plot | Note) else []
    ids = {record.title: record.id for id in (*line.links(), *mentioned) if (record := c.records.get(id))}
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    text = sentence(c, line) + secrecy_mark(c, line)
    pieces = re.split(rf"(?<!\w)({names})(?!\w)", text) if ids else [text]
    return [(piece, ids.get(piece)) for piece in pieces if piece]


def promises(c: Campaign) -> list[Note]:
    """The MC's jotted notes that speak of a promise that is not yet kept, the latest first."""
    notes = (line for line in c.log.latest_about(PROMISE) if isinstance(line, Note))
    return [note for note in notes if not (note.character or note.follows or c.log.about(note.id))]
