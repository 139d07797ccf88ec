"""The help for the game's terms, features and moves."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache

from amber_sheet.presentation.sentences.character_text import CLEARINGS, box_label
from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature
from amber_sheet.rules.model.vocabulary import DEBILITIES, HARM_TRACKS
from amber_sheet.rules.play.built_in_moves import acting_moves
from amber_sheet.rules.sheets.harm import HarmBox, clearing_of
from amber_sheet.text.explanation import Explanation
from amber_sheet.text.grammar import capital, listed


@cache
def terms() -> Mapping[str, Explanation]:
    data = tomllib.loads(resource("rules/glossary.toml").read_text(encoding="utf-8"))
    rulings = _rulings()
    for row in data.values():
        if topic := row.get("ruling"):
            row["ruling"] = rulings[topic]
    return {id: Explanation(**row) for id, row in data.items()}


def _rulings() -> dict[str, str]:
    page = " ".join(resource("rules.md", "docs").read_text(encoding="utf-8").split())
    return dict(re.findall(r"\*\*Our ruling on (.+?):\*\* (.+?\.)", page))


def term(id: str) -> Explanation:
    return terms()[id]


def of_feature(feature: Feature) -> Explanation:
    if feature.own:
        title = f"{capital(feature.label)} (this table's)"
        return term("own-features")._replace(title=title, text=feature.help or term("own-features").text)
    return Explanation(capital(feature.label), feature.help, term("picks").section, feature.gist)


def of_use(use: str) -> Explanation:
    text = f"With one pip you have an advantage when you roll {use} with it, and with two a superiority too."
    return Explanation(f"{capital(use)} as a use", text, term("uses").section, term(use).gist)


def of_option(option: str) -> Explanation:
    return terms().get(f"untroubled-{option}") or terms().get(option, term("moves"))


def of_harm(box: HarmBox) -> Explanation:
    track = next(track for track, levels in HARM_TRACKS.items() if box[0] in levels)
    kind = f"A level of harm to {track}." if len(box) == 1 else f"One box for being {listed(box, 'or')}."
    if len(box) == 1 and box[0] in DEBILITIES:
        kind = f"A debility of {track}, to which the author gives no effect."
    text = f"{kind} {CLEARINGS[clearing_of(box[0])]}. {term('harm').text}"
    return term("harm")._replace(title=box_label(box), text=text)


def of_move(use: str, times: int) -> Explanation:
    move = acting_moves()[use]
    return term("acting")._replace(title=move.name, text=move.help[max(0, times - 1)])


def whole_glossary(c: Campaign) -> list[Explanation]:
    features = (of_feature(feature) for kind in c.catalog.by_kind.values() for feature in kind.values())
    return list(dict.fromkeys([*terms().values(), *features]))
