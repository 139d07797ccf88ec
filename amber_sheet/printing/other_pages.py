"""The data for the pages that belong to no one record, such as the summary, the ledger and the log."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, islice

from amber_sheet.presentation.chronicle import STORY, bookkeeping_of, plot_in
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.diagrams.web import web_of_ties
from amber_sheet.presentation.sentences.log_text import sentence, session_heading
from amber_sheet.presentation.sentences.place_text import proxy_name, security_phrase, yield_causes_phrase
from amber_sheet.presentation.sentences.respect_text import source_and_reason
from amber_sheet.presentation.sentences.rules_text import move_phrases, own_feature_phrases
from amber_sheet.presentation.sentences.thing_text import counts_phrase
from amber_sheet.printing.drawings import diagram_data, family_data, map_data
from amber_sheet.printing.notes import note_data
from amber_sheet.printing.order import PAGES
from amber_sheet.printing.pictures import illustration
from amber_sheet.printing.sheets import Data, blank_sheet, move_reminder
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import LogLine
from amber_sheet.rules.model.records import Character, NotePage, Place, WithCard
from amber_sheet.rules.model.vocabulary import MASTERING
from amber_sheet.rules.play.built_in_moves import acting_moves, opening_moves, ready_reasons
from amber_sheet.rules.play.respect import balance, statements
from amber_sheet.rules.plot.prep import session_pages
from amber_sheet.rules.sheets import realm_yield
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed, signed

MOST_IN_CAST = 7


def page(c: Campaign, name: str, paper: str) -> Data:
    """`name` is a key of `PAGES`."""
    if name.startswith("blank-"):
        return blank_sheet(c, name.removeprefix("blank-"))
    builders: dict[str, Callable[[Campaign], Data]] = {
        "summary": _summary,
        "map": map_data,
        "family": partial(family_data, paper=paper),
        "web": lambda c: diagram_data(c, web_of_ties(c)),
        "chronicle": _chronicle,
        "ledger": _ledger,
        "log": _log,
        "reference": reference,
    }
    data = {"kind": name, "name": PAGES[name], **builders[name](c)}
    return data | {"turned": True} if paper == "phone" and "turned" in data else data


def realm_row(c: Campaign, place: Place) -> list[str]:
    ruler = "unclaimed" if place.ruler is None else c.name_of(place.ruler)
    result = realm_yield.respect_yield(c, place)
    return [
        place.title,
        ruler if place.in_person else f"{ruler}, through {proxy_name(c, place)}",
        security_phrase(place),
        str(result.respect),
        yield_causes_phrase(result),
        counts_phrase(realm_yield.tributes_of(c, place)),
    ]


def _summary(c: Campaign) -> Data:
    everyone = sorted(c.records.every(Character), key=lambda who: who.npc)
    return {
        "notes": note_data(c, c.notes),
        "mc_notes": note_data(c, c.mc_notes),
        "respect": [
            [who.title, str(balance(c, who.id)), "" if who.npc else str(who.experience), ", ".join(who.harm)]
            for who in everyone
            if not who.npc or who.harm or any(balance(c, who.id))
        ],
        "items": [realm_row(c, place) for place in c.records.every(Place)],
    }


def _chronicle(c: Campaign) -> Data:
    pages, story = session_pages(c), dict[int, list[LogLine]]()
    for line in (line for line in c.log if isinstance(line, STORY)):
        story.setdefault(line.session, []).append(line)
    numbers = pages.keys() | story.keys() | {line.session for line in c.ledger if not line.between}
    chapters = [
        _session(c, n, pages.get(n), story.get(n, [])) for n in sorted(numbers) if n <= c.clock.number
    ]
    if plot_in(since := story.get(c.clock.number + 1, [])):
        name = "Since then" if c.clock.number else "Before the first session"
        chapters.append(_session(c, c.clock.number + 1, None, since) | {"name": name})
    return {"items": chapters}


def _session(c: Campaign, number: int, page: NotePage | None, story: Sequence[LogLine]) -> Data:
    written = page or NotePage(id="unwritten", name="")
    told_of = dict.fromkeys(
        [*Mentions(c).in_note(written.notes), *(id for line in story for id in line.links())]
    )
    cast = (record for id in told_of if isinstance(record := c.records.get(id), WithCard))
    return {
        "name": written.title if written.name else f"Session {number}",
        "about": " · ".join(filter(None, (written.name and f"Session {number}", isolated(written.date)))),
        "cast": [illustration(c, record, small=True) for record in islice(cast, MOST_IN_CAST)],
        "notes": note_data(c, written.notes),
        "mc_notes": note_data(c, written.mc_notes),
        "story": [sentence(c, line) for line in plot_in(story)],
        "sums": bookkeeping_of(c, number, story),
    }


def _ledger(c: Campaign) -> Data:
    return {
        "items": [
            [
                f"before {line.session}" if line.between else str(line.session),
                c.name_of(line.character),
                str(line.change),
                source_and_reason(c, line),
                str(line.after),
            ]
            for line in statements(c)
        ]
    }


def _log(c: Campaign) -> Data:
    in_order = sorted(c.log, key=lambda line: line.phase)
    stretches = groupby(in_order, lambda line: session_heading(line.session, line.between))
    return {
        "items": [
            ["" if n else heading, sentence(c, line)]
            for heading, lines in stretches
            for n, line in enumerate(lines)
        ]
    }


def reference(c: Campaign) -> Data:
    rules = c.house_rules
    bonuses = {"advantage": rules.advantage_bonus, "superiority": rules.superiority_bonus}
    when = {
        "rule": "Once a session has begun: one place held in person, and each held by proxy.",
        "master": "Once a session has begun, and after downtime: again and again, until a miss.",
    }
    hidden = {feature.id for feature in c.features if feature.hidden}
    return {
        "opening": [
            [
                f"{capital(move)} {'a place' if move == 'rule' else 'an object'}",
                f"{text} It must be secure and unchallenged, and never helps with its own roll. "
                f"{capital(move_reminder(move))}: {listed(opening_moves()[move].options.values(), 'or')}.",
            ]
            for move, text in when.items()
        ],
        "acting": [
            [capital(use), *move.help, f"{move.limit}" if move.limit else "none"]
            for use, move in acting_moves().items()
        ],
        "yield": f"{term('yield').text} 1 of it is real for each Real shadow, and the rest is ephemeral.",
        "gain": " · ".join(ready_reasons("gain")),
        "spend": " · ".join(ready_reasons("spend")),
        "house": [
            f"Mastering. {MASTERING.get(rules.mastering, MASTERING['as-written'])}.",
            f"A term, for dues, is {rules.term} sessions.",
            f"An object has room for {rules.base_uses} uses before any feature.",
            *(f"Each {edge} adds {signed(bonus)} to a roll." for edge, bonus in bonuses.items() if bonus),
        ],
        "own": [
            *map(move_phrases, c.moves),
            *(
                own_feature_phrases(c, one)
                for one in c.features
                if hidden.isdisjoint((one.id, one.needs, one.excludes))
            ),
        ],
    }
