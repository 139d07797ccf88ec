"""What a player has given themself, though it is the MC's to give."""

from collections.abc import Iterator, Set

from amber_sheet.exchange.history.facts import Key, existence_fact_of, slot, with_field_copied
from amber_sheet.exchange.history.recording import waiting_edits
from amber_sheet.presentation.sentences.thing_text import counts_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Act, Boon
from amber_sheet.rules.model.records import Character, Object, Place, Record, Shadow, Thing
from amber_sheet.rules.model.vocabulary import TRAITS, TRIBUTES
from amber_sheet.rules.sheets.characters import trait_of, with_advance_raises
from amber_sheet.rules.sheets.counts import player_chooses_tributes
from amber_sheet.rules.sheets.features import allowance_of
from amber_sheet.rules.sheets.holdings import belongings
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.text.grammar import listed

HIGHEST_STARTING_TRAIT = 2


def why_mcs_word(file: Campaign, old: Record, new: Record, key: Key) -> str:
    """Why the MC must agree to a change at `key`, or "". `file` and `new` are the player's."""
    match new, old, key:
        case Shadow() as shadow, Shadow() as before, ("tributes", *_) if not (
            player_chooses_tributes(shadow) and player_chooses_tributes(before)
        ):
            return "you choose a shadow's tributes, unless it has “nature as desired”"
        case Object(yours=True), _, ("yours",):
            return "only you can grant that"
        case Place(center=str()), _, ("center",):
            return "only you can name a center"
        case Thing() as thing, Thing() as was, ("extra",) if thing.extra > was.extra:
            return "set by hand, with no advance or scheme"
        case Thing() as thing, Thing() as was, ("allowance",) if _gives_picks(file, was, thing):
            return "set by hand, with no advance or scheme"
        case Character() as who, Character() as was, ("traits", trait) if _is_unexplained(was, who, trait):
            return "above +2, and no advance explains it"
    return ""


def held_back(file: Campaign, new: Record) -> Iterator[tuple[Key, Record]]:
    """Yield each field of a player's new record that needs the MC's word, with a record that lacks it."""
    blank = type(new)(id=new.id, name=new.name)
    if isinstance(new, Thing):
        blank = blank.but(features=new.features)
    for field in ("tributes", "yours", "center", "allowance", "extra"):
        differs = getattr(new, field, None) != getattr(blank, field, None)
        if differs and why_mcs_word(file, blank, new, (field,)):
            yield (field,), blank
    if isinstance(new, Character):
        basic = with_advance_raises(new, -1)
        lowered = {trait: min(HIGHEST_STARTING_TRAIT, value) for trait, value in basic.traits.items()}
        modest = with_advance_raises(basic.but(traits=lowered))
        for key in (("traits", trait) for trait in TRAITS):
            if why_mcs_word(file, with_field_copied(new, key, modest), new, key):
                yield key, modest


def _gives_picks(file: Campaign, old: Thing, new: Thing) -> bool:
    """Say whether a thing's own allowance now gives it picks that the app did not.

    The app sets one with a thing's first grant of picks, and as a move makes the thing.
    """
    if allowance_of(old) is not None:
        return allowance_of(new) is None or (new.allowance or 0) > (old.allowance or 0)
    if any(grant.picks for grant in new.grants):
        return (new.allowance or 0) > len(new.features)
    made_by_move = any(isinstance(line, Act | Boon) and line.made == new.id for line in file.log)
    return (new.allowance or 0) > int(made_by_move)


def _is_unexplained(old: Character, new: Character, trait: str) -> bool:
    before, after = (trait_of(with_advance_raises(who, -1), trait) for who in (old, new))
    return after > max(before, HIGHEST_STARTING_TRAIT)


def waiting_phrase(c: Campaign, record: Record) -> str:
    """Say which edits to a record, or to what it holds, the MC has left for later. It is "" if none."""
    if not (facts := {edit.fact for edit in waiting_edits(c)}):
        return ""
    parts = belongings(c, record.id) if isinstance(record, Character) else []
    parts += members_of(c, record) if isinstance(record, Place) else []
    waits = set(map(existence_fact_of, facts))
    if not (what := listed(_what_waits(one, facts) for one in (record, *parts) if slot(one.id) in waits)):
        return ""
    return f"Waiting for the MC's word: {what}." if c.copy else f"Its player waits for your word: {what}."


def _what_waits(record: Record, facts: Set[str]) -> str:
    if tributes := [one for one in TRIBUTES if slot(record.id, ("tributes", one)) in facts]:
        # Only the player's file has the counts.
        counts = {one: n for one in tributes if isinstance(record, Thing) and (n := record.counts.get(one))}
        return f"{counts_phrase(counts) or listed(tributes)} for {record.title}"
    return f"changes to {record.title}"
