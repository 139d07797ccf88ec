"""Editing and advancing threats, and where they have reached."""

from collections.abc import Sequence
from typing import Any

from amber_sheet.rules.building.editing import create
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Plot
from amber_sheet.rules.model.mc_lore import mc_lore
from amber_sheet.rules.model.parts import Stage, without_part
from amber_sheet.rules.model.records import Character, Faction, Location, Place, Record, Shadow, Threat
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.realm_yield import members_of

MOST_STAGES = 12


def next_stage(threat: Threat) -> Stage | None:
    return next((stage for stage in threat.stages if not stage.done), None)


def threats_in_motion(c: Campaign) -> list[Threat]:
    return [one for one in c.records.every(Threat) if next_stage(one) or not one.stages]


def threats_about(c: Campaign, id: str) -> list[Threat]:
    """Those that a record drives or that are aimed at it, the unfinished ones first."""
    return sorted(c.records.naming(id, Threat), key=lambda one: bool(one.stages) and not next_stage(one))


def add_threat(c: Campaign, id: str, about: Record) -> Campaign:
    """A new threat, which is driven by an NPC or a faction, and aimed at anything else."""
    drives = isinstance(about, Faction) or (isinstance(about, Character) and about.npc)
    c = create(c, Threat.kind, id)
    return c.put(c.records[id].but(**{"driven_by" if drives else "aimed_at": (about.id,)}))


def stages_done(threat: Threat) -> int:
    return sum(stage.done for stage in threat.stages)


def impulse_of(threat: Threat) -> str:
    its_type = mc_lore().types.get(threat.type or "")
    return threat.impulse.strip() or (its_type.impulse if its_type else "")


def moves_of_threat(threat: Threat) -> Sequence[str]:
    return its_type.moves if (its_type := mc_lore().types.get(threat.type or "")) else ()


def reached(c: Campaign, threat: Threat, mentions: Mentions | None = None) -> list[str]:
    """The ids of the shadows that a threat's done stages mention, in order and each once."""
    if threat.stub:
        return [id for id in threat.trail if c.records.find(Shadow, id)]
    mentions = mentions or Mentions(c)
    ids = (id for stage in threat.stages if stage.done for id in mentions.in_note(stage.text))
    return list(dict.fromkeys(shadow for id in ids for shadow in shadows_meant_by(c, id)))


def shadows_meant_by(c: Campaign, id: str) -> list[str]:
    match c.records.get(id):
        case Shadow():
            return [id]
        case Location(shadow=shadow) if shadow and c.records.find(Shadow, shadow):
            return [shadow]
        case Place() as place:
            members = members_of(c, place)
            shadows = [member.id for member in members if isinstance(member, Shadow)]
            return shadows or [one for member in members for one in shadows_meant_by(c, member.id)]
        case _:
            return []


def advance_threat(c: Campaign, threat: str) -> Campaign:
    """Mark the next stage of the threat with this id as done, and log it.

    Raise RuleError if no stage is left, or in a player's copy.
    """
    record = _mcs_threat(c, threat)
    if (stage := next_stage(record)) is None:
        raise RuleError(f"{record.title} has no stage left.")
    line = Plot.of(
        **c.clock.stamp(), kind="plot", what="stage", subject=threat, stage=stage.id, text=stage.text
    )
    stages = tuple(one.but(done=True) if one is stage else one for one in record.stages)
    return c.put(record.but(stages=stages)).logged(line)


def turn_back(c: Campaign, threat: str) -> Campaign:
    """Unmark the last stage that is done, and take its line out of the log."""
    record = _mcs_threat(c, threat)
    if (stage := next((stage for stage in reversed(record.stages) if stage.done), None)) is None:
        raise RuleError(f"{record.title} has not begun.")
    lines = [line for line in c.log.about(threat) if isinstance(line, Plot) and line.stage == stage.id]
    return edit_stage(c, threat, stage.id, done=False).but(log=c.log.without(lines) if lines else c.log)


def sessions_of_stages(c: Campaign, threat: Threat) -> dict[str | None, int]:
    return {line.stage: line.session for line in c.log.about(threat.id) if isinstance(line, Plot)}


def why_no_more_stages(threat: Threat) -> str:
    return f"A threat has {MOST_STAGES} stages at most" if len(threat.stages) >= MOST_STAGES else ""


def add_stage(c: Campaign, threat: str, id: str) -> Campaign:
    record = _mcs_threat(c, threat)
    if reason := why_no_more_stages(record):
        raise RuleError(f"{reason}.")
    return c.put(record.but(stages=(*record.stages, Stage(id=id))))


def edit_stage(c: Campaign, threat: str, id: str, **changes: Any) -> Campaign:
    record = _mcs_threat(c, threat)
    return c.put(
        record.but(stages=tuple(one.but(**changes) if one.id == id else one for one in record.stages))
    )


def remove_stage(c: Campaign, threat: str, id: str) -> Campaign:
    record = _mcs_threat(c, threat)
    return c.put(record.but(stages=without_part(record.stages, id)))


def move_stage(c: Campaign, threat: str, position: int, to: int) -> Campaign:
    record = _mcs_threat(c, threat)
    stages = list(record.stages)
    stages.insert(to, stages.pop(position))
    return c.put(record.but(stages=tuple(stages)))


def _mcs_threat(c: Campaign, id: str) -> Threat:
    require(c, McOnly.KEEP_SECRETS)
    return c.the(Threat, id)
