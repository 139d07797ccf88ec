from random import Random

import pytest

import amber_sheet as amber
from amber_sheet.presentation.sentences.character_text import creation_hint
from amber_sheet.presentation.sentences.thing_text import listed_feature_phrases
from amber_sheet.rules.building import advances, editing
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.model.catalog import shipped_catalog
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Place, Thing
from amber_sheet.rules.problems import all_problems, waive
from amber_sheet.rules.sheets import characters, counts, features
from amber_sheet.rules.sheets.visibility import Audience
from tests.making import campaign, problems, reloaded, seeds, sheet_of

NINE = ["uses-5", "uses-7", "uses-9"]


def test_there_are_52_features():
    assert [len(shipped_catalog().features(kind)) for kind in ("object", "location", "shadow")] == [
        25,
        13,
        14,
    ]


def test_what_is_open_on_new_things():
    c = campaign(objects={"o": {}}, locations={"l": {}}, shadows={"s": {}})
    assert [len(sheet_of(c, id)["open"]) for id in "ols"] == [13, 5, 7]
    assert (sheet_of(c, "o")["picks"], sheet_of(c, "o")["capacity"]) == (0, 3)


def test_every_rung_is_a_pick():
    c = campaign(objects={"o": {}})
    for top in ("uses-9", "numberless", "inexhaustible", "size-2", "item-of-power"):
        c = features.take(c, "o", top, climbing=True)
    assert (sheet_of(c, "o")["picks"], sheet_of(c, "o")["capacity"], problems(c)) == (14, 9, [])
    shown = listed_feature_phrases(c, c.records["o"])
    assert shown == [
        "9 uses",
        "attuned to a power",
        "item of power",
        "numberless",
        "inexhaustible",
        "size +2",
    ]


def test_twice_over_takes_two_of_the_capacity():
    c = campaign(objects={"o": {"uses": {"warfare": 2, "strength": 1}}})
    ratings = sheet_of(c, "o")["ratings"]
    assert (ratings.pop("warfare"), ratings.pop("strength"), list(ratings.values())) == (2, 1, [-1] * 6)
    assert problems(c) == []
    with pytest.raises(amber.RuleError, match="No room"):
        counts.set_count(c, "o", "psyche", 1)


def test_innocuous_excludes_supernal_but_not_its_potential():
    c = campaign(objects={"o": {"features": ["potential-supernal", "innocuous"]}})
    assert problems(c) == []
    assert "supernal" not in sheet_of(c, "o")["open"]


def test_dropping_a_rung_drops_what_needed_it_and_keeps_the_uses():
    uses = {"warfare": 2, "strength": 2, "power": 2, "psyche": 2, "fortune": 1}
    c = features.drop(campaign(objects={"o": {"features": NINE, "uses": uses}}), "o", "uses-5")
    assert (sheet_of(c, "o")["picks"], c.records["o"].uses) == (0, uses)
    assert problems(c) == ["It has 9 uses, and room for 3."]


@pytest.mark.parametrize(
    ("kind", "held", "legal"),
    [
        ("shadows", ["ways", "reach"], True),
        ("locations", ["event", "event-elsewhere"], True),
        ("shadows", ["ways", "ways-typed"], False),
        ("shadows", ["circle", "reach"], False),
        ("shadows", ["malleable"], False),
        ("locations", ["shadow-real"], False),
    ],
)
def test_prerequisites_and_conditions(kind, held, legal):
    details = {"circle": "black"} if "circle" in held else {}
    assert (problems(campaign(**{kind: {"t": {"features": held, "details": details}}})) == []) == legal


def test_a_spent_allowance_closes_everything():
    c = campaign(objects={"o": {"allowance": 2, "features": ["real", "multiple"]}})
    assert sheet_of(c, "o")["open"] == []


def test_a_climb_is_offered_only_within_the_allowance():
    c = campaign(objects={"o": {"allowance": 2}})
    offers = features.offers(c, c.records["o"])
    assert (len(offers["uses-7"].climb), offers["uses-9"].climb) == (2, ())


def test_capacity():
    c = campaign(
        house_rules={"base_uses": 6},
        locations={"l": {"features": ["tributes-5", "tributes-7"], "extra": 1}},
        objects={"o": {"features": ["uses-5"]}},
    )
    assert (sheet_of(c, "l")["capacity"], sheet_of(c, "o")["capacity"]) == (8, 6)


def test_derived_traits():
    traits = {"endurance": 4, "fortune": -1, "strength": 1, "warfare": 2}
    c = campaign(characters={"a": {"traits": traits}, "b": {"traits": {"psyche": 2, "presence": -1}}})
    assert [sheet_of(c, "a")["traits"][trait] for trait in ("power", "stamina", "presence")] == [3, 3, 0]
    assert sheet_of(c, "b")["traits"]["presence"] == -1
    assert sheet_of(characters.set_trait(c, "b", "presence", None), "b")["traits"]["presence"] == 2


@pytest.mark.parametrize(
    ("traits", "hint"),
    [
        ({"psyche": 2, "warfare": 1}, "✓ they sum to 3"),
        ({"psyche": 2, "warfare": 2}, "sum to 2"),
        ({"psyche": 3}, "above"),
    ],
)
def test_the_hint_for_a_new_character_is_no_problem(traits, hint):
    c = campaign(characters={"a": {"traits": traits}})
    assert hint in creation_hint(c.records["a"])
    assert problems(c) == []


def test_a_location_gives_features_to_its_new_shadow():
    location = {"shadow": "s", "new_shadow": True, "features": ["shadow-real", "shadow-malleable"]}
    c = campaign(shadows={"s": {"chaos": "vicinity"}}, locations={"l": location})
    assert sheet_of(c, "s")["picks"] == 0
    assert not {"real", "malleable", "not-malleable"} & set(sheet_of(c, "s")["open"])
    assert "real" in sheet_of(set_audience(c, "l", Audience.HIDDEN), "s")["open"]


def test_a_broken_sheet_takes_effect_as_written():
    c = campaign(
        objects={"o": {"features": ["uses-9", "rael"], "uses": {"warfare": 3}, "holder": "x", "nots": ""}}
    )
    sheet = sheet_of(c, "o")
    assert (sheet["picks"], sheet["capacity"], sheet["ratings"]["warfare"]) == (1, 9, 2)
    assert len(problems(c)) == 5
    assert "“rael” is not a known object feature. Did you mean “real”?" in problems(c)
    assert reloaded(c) == c


def test_a_waiver_does_not_cover_a_worse_case():
    c = campaign(objects={"o": {"uses": {"warfare": 2, "power": 2}}})
    c = waive(c, all_problems(c)[0], "A gift")
    assert problems(c) == []
    assert problems(editing.edit(c, "o", uses={"warfare": 2, "power": 2, "psyche": 1})) != []


def random_features(random):
    """Some of them are broken, as a typed file's may be."""
    for kind, ours in campaign().catalog.by_kind.items():
        own = [f"{kind}-{n}" for n in range(random.randrange(8))]
        for id in own:
            needs, excludes = (
                random.choice([None, random.choice(own), random.choice([*ours])]) for _ in "12"
            )
            more = {"instead": random.random() < 0.5, "capacity": random.choice([0, 0, 2, 11])}
            yield {"id": id, "kind": kind, "needs": needs, "excludes": excludes, **more}


@pytest.mark.parametrize("seed", seeds(40, 300))
def test_no_sequence_of_offered_picks_makes_an_illegal_build(seed):
    random = Random(seed)
    inside = {"shadow": "s", "new_shadow": random.random() < 0.8}
    c = campaign(
        version=2,
        features=list(random_features(random)) if seed % 4 else [],
        characters={"who": {}},
        objects={"o": {"allowance": random.choice([None, 2, 9])}},
        shadows={"s": {"chaos": random.choice(["none", "influence", "vicinity"])}},
        locations={"a": inside, "b": inside},
    )
    of_the_catalog = all_problems(c)
    for n in range(70):
        thing = random.choice(c.records.every(Thing))
        if random.random() < 0.1:
            gift = Gift(thing.id, random.randrange(3), random.randrange(2))
            c = advances.take_advance(c, "who", Advance(id=f"advance {n}"), [gift], paying=False)
            thing = c.thing(thing.id)
        if offered := [id for id, offer in features.offers(c, thing).items() if offer.open or offer.climb]:
            c = features.take(c, thing.id, random.choice(offered), climbing=True)
        word, count = random.choice(counts.use_or_tribute_names(thing)), random.randrange(3)
        if not counts.why_not_set_count(c, c.records[thing.id], word, count):
            c = counts.set_count(c, thing.id, word, count)
        assert all_problems(c) == of_the_catalog


def test_a_new_location_comes_with_its_place_and_takes_it_along():
    c = editing.edit(editing.create(campaign(characters={"a": {}}), "location", "l", "a"), "l", name="Keep")
    (place,) = c.records.every(Place)
    assert (place.name, place.members, place.ruler) == ("Keep", ("l",), "a")
    assert set_audience(c, "l", Audience.HIDDEN).records[place.id].hidden
    assert editing.delete(c, "l").records.every(Place) == []


def test_deleting_a_holder_leaves_their_things_unclaimed(example):
    c = editing.delete(example, "corvin")
    assert (c.records["winterthorn"].holder, c.records["march"].ruler, problems(c)) == (None, None, [])
    assert c.name_of("corvin") == "Corvin"


def test_a_duplicate_place_has_members_of_its_own(example):
    c = editing.duplicate(example, "march", "twin")
    assert not set(c.records["twin"].members) & set(c.records["march"].members)
    assert sheet_of(c, "twin") == sheet_of(c, "march") | {"paid": {"real": 0, "ephemeral": 0}}
    assert problems(c) == []


def test_a_campaign_cannot_be_changed_in_place(example):
    with pytest.raises(TypeError):
        example.records["ember"].uses["warfare"] = 2
    with pytest.raises(TypeError):
        example.records["ember"].but(nmae="x")
    with pytest.raises(amber.RuleError):
        example.records["ember"].but(extra="x")


def test_an_empty_word_is_a_problem_unless_it_is_optional():
    assert problems(
        campaign(shadows={"s": {"chaos": ""}}, places={"p": {"center": "", "members": ["s"]}})
    ) == ["“” is not a known word for Chaos."]


def test_a_location_whose_shadow_is_not_new_after_all_gets_back_what_it_gave():
    location = {"shadow": "s", "new_shadow": True, "features": ["shadow-real", "event"]}
    c = editing.edit(campaign(shadows={"s": {}}, locations={"l": location}), "l", new_shadow=False)
    assert c.records["l"].features == ("event",)
