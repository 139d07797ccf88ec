"""The game's fixed words, such as traits, levels of harm and kinds of tie."""

from amber_sheet.program.emblem_font import glyphs

BASIC_TRAITS = ("endurance", "fortune", "psyche", "strength", "warfare")
DERIVED_FROM = {
    "power": ("endurance", "psyche", "strength", "warfare"),
    "presence": ("fortune", "psyche"),
    "stamina": ("endurance", "strength"),
}
TRAITS = (*BASIC_TRAITS, *DERIVED_FROM)
USES = tuple(sorted(TRAITS))
TRIBUTES = ("commerce", "defense", "exotica", "magic", "manpower", "might", "transportation", "wealth")

HARM_TRACKS = {
    "endurance": ("flagging", "depleted", "exhausted"),
    "psyche": ("discomfited", "bowed", "broken"),
    "strength": ("taxed", "strained", "tapped"),
    "warfare": ("pressed", "beleaguered", "defeated"),
    "health": ("battered", "bloodied", "crippled"),
}
HARM = tuple(level for track in HARM_TRACKS.values() for level in track)
# The worst level of each track.
DEBILITIES = tuple(levels[-1] for levels in HARM_TRACKS.values())

CHAOS = {"none": "far from Chaos", "influence": "under Chaos' influence", "vicinity": "in Chaos' vicinity"}
CENTERS = {"order": "center of Order", "chaos": "center of Chaos"}
CIRCLE_CENTERS = {"golden": "order", "black": "chaos"}
MASTERING = {
    "as-written": "As written: Respect on every hit, until a miss",
    "respect-once": "Respect once per object per window",
    "roll-once": "One roll per object per window",
}
BANDS = {"strong": "10+", "weak": "7–9", "miss": "6 or less"}
SIZES = {"major": "major", "minor": "minor"}
CAVEATS = {
    "time": "It takes long",
    "acquire": "Get something first",
    "learn": "Learn something first",
    "help": "It needs someone's help",
    "cost": "It costs dearly",
    "consequences": "It has consequences",
    "flawed": "The result is flawed",
    "danger": "It is dangerous",
    "attempts": "It takes many tries",
    "wait": "Wait a session or two",
    "use-up": "It uses something up",
}
SCHEME_STATES = {"open": "under way", "done": "brought off", "dropped": "dropped"}
# A parent tie runs from the parent to the child.
FAMILY_TIES = ("parent", "spouse")
TIES = {
    kind: kind
    for kind in (
        *FAMILY_TIES,
        "patron",
        "captor",
        "power",
        "standing",
        "member",
        "debt",
        "kin",
        "ally",
        "rival",
        "other",
    )
}
# What an option of a table's move can make the app do.
BOONS = {"forward": "+1 forward", "object": "a likely object", "respite": "a short respite"}


def _words(*words: str) -> dict[str, str]:
    return {word: word.replace("-", " ") for word in words}


COLOURS = _words("crimson", "green", "blue", "violet", "bronze", "teal", "rose", "slate", "rust", "black")
# Which of these an id leads to was released, so colours that are added are only ever chosen.
DERIVED_COLOURS = tuple(COLOURS)[:8]
METALS = _words("gold", "silver")
BACKDROPS = _words("rays", "rings", "lozenges", "chevrons")
EMBLEMS = _words(*glyphs(), "horse", "unicorn", "rose", "ring", "sailing-ship")
SKIES = _words("dawn", "day", "amber", "dusk", "night", "chaos")
GROUNDS = _words("mountains", "forest", "sea", "desert", "plains", "snow")
