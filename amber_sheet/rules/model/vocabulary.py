"""The game's fixed words."""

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

CHAOS = {"none": "far from Chaos", "influence": "under Chaos' influence", "vicinity": "in Chaos' vicinity"}
CENTERS = {"order": "center of Order", "chaos": "center of Chaos"}
MASTERING = {
    "as-written": "As written: Respect on every hit, until a miss",
    "respect-once": "Respect once per object per window",
    "roll-once": "One roll per object per window",
}
BANDS = {"strong": "10+", "weak": "7–9", "miss": "6 or less"}


COLOURS = {name: name for name in ("crimson", "green", "blue", "violet", "bronze", "teal", "rose", "slate")}
