"""Names to suggest for an NPC."""

import tomllib
from random import Random

from amber_sheet.program.bundled import resource
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character


def quick_names(c: Campaign, random: Random, count: int = 3) -> list[str]:
    lists = tomllib.loads(resource("rules/names.toml").read_text(encoding="utf-8"))
    taken = {word for who in c.records.every(Character) for word in who.name.split()}
    given = sorted(random.sample(lists["given"], len(lists["given"])), key=taken.__contains__)[:count]
    return [f"{name} {random.choice(lists['after'])}" if n % 2 == 0 else name for n, name in enumerate(given)]
