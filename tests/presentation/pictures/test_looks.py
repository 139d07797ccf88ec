import hashlib
from itertools import product
from xml.etree import ElementTree

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.emblems import emblems, emblems_found_by
from amber_sheet.presentation.pictures.card import FIELD_COLOURS, card_svg
from amber_sheet.presentation.pictures.landscape.painting import landscape_svg
from amber_sheet.presentation.pictures.landscape.subject import PART_WORDS, Landscape, Motif
from amber_sheet.presentation.pictures.looks import (
    artwork_of,
    campaigns_landscape,
    look_as_fields,
    random_card,
)
from amber_sheet.rules.building.editing import edit
from amber_sheet.rules.model.vocabulary import COLOURS, EMBLEMS, GROUNDS, SKIES, TRIBUTES
from tests.making import campaign


def painted(c, id):
    return artwork_of(c, c.records[id]).painted


@pytest.mark.parametrize(
    ("fields", "emblem"),
    [
        ({"name": "Ember", "form": "A grey horse, with one red ear"}, "horse"),
        ({"name": "The Sword of the Sun"}, "broadsword"),
        ({"name": "The Rose Dagger"}, "plain-dagger"),
        ({"name": "Petrels", "form": "Nine SHIPS of cedar"}, "sailing-ship"),
        ({"name": "The Lesser Signet"}, "ring"),
        ({"name": "Ωμέγα"}, "diamond"),
    ],
)
def test_an_objects_emblem_follows_from_its_words(fields, emblem):
    assert painted(campaign(objects={"it": fields}), "it").emblem == emblem


def test_an_object_has_its_holders_colours_until_it_has_its_own(example):
    assert painted(example, "ember")[:3] == painted(example, "corvin")[:3]
    assert painted(edit(example, "ember", colour="black"), "ember")[:2] == ("black", "silver")


def test_the_painter_knows_every_word_and_every_emblem_is_found():
    assert set(FIELD_COLOURS) == set(COLOURS)
    assert {*emblems().words, *emblems().heraldic} <= set(EMBLEMS) and len(emblems().words) >= 150
    assert {"raven", "seagull"} <= set(emblems_found_by(" Bir"))
    for emblem in EMBLEMS:
        ElementTree.fromstring(card_svg(random_card("")._replace(emblem=emblem), named=True))


@pytest.mark.parametrize("field", ["colour", "metal", "backdrop", "emblem", "sky", "ground"])
def test_an_unknown_word_is_a_problem_and_the_picture_is_derived(field):
    kind = "shadows" if field in ("sky", "ground") else "factions"
    clean, odd = (campaign(version=3, **{kind: {"it": fields}}) for fields in ({}, {field: "plaid"}))
    assert painted(odd, "it") == painted(clean, "it")
    assert ["“plaid” is not a known" in one["message"] for one in amber.report(odd)["problems"]] == [True]


def test_one_sheet_gives_one_picture_on_every_run(example):
    svg = landscape_svg(painted(example, "march"), 3) + card_svg(random_card("wren"), named=True)
    assert hashlib.sha256(svg.encode()).hexdigest()[:12] == "ae737f6e7127"


@pytest.mark.parametrize(("ground", "close"), list(product(GROUNDS, (False, True))))
def test_each_part_adds_to_the_picture_and_twice_over_adds_more(ground, close):
    for n, part in enumerate(Motif):
        bare = Landscape(f"{ground} {n}", list(SKIES)[n % len(SKIES)], ground, close=close)
        lands = [bare, *(bare._replace(parts=((part, times + 1),)) for times in range(len(PART_WORDS[part])))]
        svgs = [landscape_svg(land, 3) for land in lands]
        assert len(set(svgs)) == len({land.description for land in lands}) == len(lands), part
        ElementTree.fromstring(svgs[-1])


def test_a_tick_adds_its_part_and_moves_nothing_else(example):
    for tribute in set(TRIBUTES) - {"defense", "might", "wealth"}:
        before, after = (
            landscape_svg(painted(edit(example, "vesper", tributes=tributes), "vesper"), 3).split("<")
            for tributes in ({}, {tribute: 1})
        )
        assert set(before) < set(after), tribute


def test_a_location_lies_under_its_shadows_sky_and_a_realm_has_its_members_parts(example):
    c = edit(example, "thistledown", sky="night", scenery=4)
    assert [painted(c, id).sky for id in ("gannet", "march")] == ["night", "night"]
    assert painted(c, "march").seed == painted(c, "thistledown").seed
    assert [painted(c, id).times(Motif.PILLAR) for id in ("thistledown", "march")] == [0, 1]


def test_whoever_gets_a_name_gets_its_look(example):
    for copy in (
        *(amber.hand_out(example, who) for who in ("maren", "corvin", "ysolde")),
        for_the_table(example),
    ):
        shared = [record for record in copy.records if record.id in example.records]
        assert [look_as_fields(copy, one) for one in shared] == [
            look_as_fields(example, example.records[one.id]) for one in shared
        ]


def test_a_location_that_is_secret_through_its_ruler_adds_nothing_to_an_open_shadow():
    def suns(hidden):
        c = campaign(
            version=3,
            characters={"foe": {"hidden": hidden}},
            shadows={"open": {"known": True}},
            locations={"lair": {"shadow": "open", "new_shadow": True, "features": ["shadow-real"]}},
            places={"den": {"ruler": "foe", "members": ["lair"]}},
        )
        return painted(c, "open").times(Motif.GREAT_LIGHT)

    assert (suns(hidden=True), suns(hidden=False)) == (0, 1)


def test_what_a_hidden_owner_has_lent_wears_its_holders_colours():
    c = campaign(
        version=3,
        characters={"me": {"colour": "rose"}, "foe": {"hidden": True, "colour": "teal"}},
        objects={"relic": {"holder": "me", "owner": "foe"}},
    )
    assert [painted(file, "relic").colour for file in (c, amber.hand_out(c, "me"))] == ["rose", "rose"]


def test_a_name_hints_by_its_words_and_not_by_their_letters():
    def look(name):
        art = painted(campaign(shadows={"far": {"name": name}}), "far")
        return art.sky, art.ground

    assert look("Knights' Chamber of the Thousand Wardens") == look("Nowhere")
    assert look("Midnight at Slackwater") == ("night", "sea")


def test_no_picture_depends_on_a_secret():
    def with_secrets(card, land):
        return campaign(
            version=3,
            characters={"me": {}, "foe": {"hidden": True, **card}},
            objects={"relic": {"holder": "foe", "known": True}},
            shadows={"deep": {"hidden": True, **land}, "home": {}},
            locations={"inn": {"shadow": "deep", "new_shadow": True}},
            places={
                "mine": {"ruler": "me", "members": ["deep", "home", "inn"]},
                "pole": {"hidden": True, "center": "order", "members": ["deep"]},
            },
        )

    one = with_secrets(
        {"colour": "rose", "metal": "gold"},
        {"sky": "chaos", "ground": "sea", "scenery": 7, "tributes": {"magic": 2}},
    )
    other = with_secrets({"colour": "blue", "metal": "silver"}, {"sky": "dawn", "ground": "snow"})
    for id in ("relic", "inn", "mine"):
        assert painted(one, id) == painted(other, id) == painted(amber.hand_out(one, "me"), id)
    assert campaigns_landscape(one) == campaigns_landscape(other)
    assert list(amber.hand_out(one, "me").records) == list(amber.hand_out(other, "me").records)
