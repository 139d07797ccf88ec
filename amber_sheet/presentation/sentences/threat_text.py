"""A threat's type, impulse and progress, in words."""

from itertools import islice

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import THREAT_TYPES, Threat
from amber_sheet.rules.plot.threats import impulse_of, reached, stages_done
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import article, capital, counted, listed, one_line

MOST_IN_KEY = 4


def type_phrase(threat: Threat) -> str:
    name, impulse = (
        THREAT_TYPES.get(threat.type or "", ""),
        isolated(one_line(impulse_of(threat)).removeprefix("to ")),
    )
    parts = (name and f"{article(name)} {name}", impulse and f"it is driven to {impulse}")
    return capital(": ".join(filter(None, parts)))


def stages_phrase(threat: Threat) -> str:
    return (
        f"{stages_done(threat)} of {counted(len(threat.stages), 'stage')}"
        if threat.stages
        else "no stages yet"
    )


def trail_phrase(c: Campaign, threat: Threat) -> str:
    return " → ".join(map(c.name_of, reached(c, threat)))


def trail_keys(c: Campaign) -> list[str]:
    trails = ((threat, trail_phrase(c, threat)) for threat in c.records.of_kind(Threat))
    return list(
        islice((f"The trail of {threat.title}: {trail}" for threat, trail in trails if trail), MOST_IN_KEY)
    )


def aim_phrase(c: Campaign, threat: Threat) -> str:
    """Such as "Quill's, at Corvin"."""
    drivers, targets = (listed(map(c.name_of, ids)) for ids in (threat.driven_by, threat.aimed_at))
    return ", ".join(filter(None, (drivers and f"{drivers}'s", targets and f"at {targets}")))
