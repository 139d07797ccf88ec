"""The clock, and what beginning or ending a session would change, in words."""

from collections.abc import Iterator

from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Holding
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.built_in_moves import option_label
from amber_sheet.rules.play.choices import pending
from amber_sheet.rules.play.hold import hold_for_scene, hold_title
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets.harm import CLEARED_BY_REST
from amber_sheet.rules.sheets.holdings import objects_of, places_of
from amber_sheet.text.grammar import counted, listed


def clock_phrase(c: Campaign) -> str:
    if c.clock.running:
        return f"Session {c.clock.number}"
    return f"After session {c.clock.number}" if c.clock.number else "Before the first session"


def what_heals(c: Campaign) -> list[str]:
    hurt = (
        (who, [level for level in who.harm if level in CLEARED_BY_REST]) for who in c.records.every(Character)
    )
    return [f"{who.title} is no longer {listed(levels, 'or')}." for who, levels in hurt if levels]


def _lost_at_session_end(c: Campaign, who: Character) -> list[str]:
    ephemeral = balance(c, who.id).ephemeral
    fading = [f"{Respect(0, ephemeral)} Respect"] if ephemeral else []
    fading += [
        f"+1 forward from {in_force.forward_name(c, who.id, id)}" for id in in_force.forwards(c, who.id)
    ]
    fading += [f"{who.hold[kind]} hold for {hold_title(c, who, kind)}" for kind in hold_for_scene(c, who)]
    things: list[Holding] = [*places_of(c, who.id), *objects_of(c, who.id)]
    for thing in things:
        if effects := in_force.effects(c, thing.id):
            fading.append(f"{thing.title}: {listed(map(option_label, effects))}")
    if waiting := pending(c, who.id):
        fading.append(f"{counted(waiting.needed, 'choice')} not yet made")
    acts = {act.id: act for act in (*in_force.waiting_acts(c, who), *in_force.unanswered_acts(c, who))}
    return fading + [f"the waiting move of {c.name_of(act.object)}" for act in acts.values()]


def _kept_at_session_end(c: Campaign, who: Character) -> list[str]:
    hold = (
        f"{count} hold for {hold_title(c, who, kind)}"
        for kind, count in who.hold.items()
        if count and kind not in hold_for_scene(c, who)
    )
    experience = [] if who.npc else [f"{who.experience} experience"]
    return [f"{Respect(balance(c, who.id).real)} Respect", *experience, *who.harm, *hold]


def session_end_losses_and_keeps(c: Campaign) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each character's name, what they would lose and what they would keep.

    An NPC is listed only if they are at the table and would lose something.
    """
    present = {who.id for who in in_force.at_the_table(c)}
    for who in c.records.every(Character):
        fades = _lost_at_session_end(c, who) if not who.npc or who.id in present else []
        if fades or not who.npc:
            yield who.title, fades, _kept_at_session_end(c, who)


def role_and_clock_phrase(c: Campaign) -> str:
    when = f"in session {c.clock.number}" if c.clock.running else clock_phrase(c).lower()
    if c.copy is None:
        return f"You are the MC · {when}"
    return f"Your character in {c.title} · {when}" if c.copy.from_mc else "Your character"
