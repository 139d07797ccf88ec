from random import Random

import pytest

from amber_sheet.presentation.glossary import of_feature, terms, whole_glossary
from amber_sheet.program.bundled import resource
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.building.starters import fill_at_random, start, starters
from amber_sheet.rules.model.records import Place
from amber_sheet.rules.model.vocabulary import TRAITS, TRIBUTES
from amber_sheet.rules.sheets import counts
from amber_sheet.rules.sheets.visibility import Audience, concealed
from tests.making import campaign, problems, sheet_of


@pytest.mark.parametrize("base_uses", [1, 3])
@pytest.mark.parametrize("name", starters())
def test_every_starter_is_legal(name, base_uses):
    c = campaign(characters={"a": {}}, house_rules={"base_uses": base_uses})
    c = start(c, starters()[name], "new", "a")
    assert (problems(c), counts.capacity_used(c.thing("new"))) == ([], sheet_of(c, "new")["capacity"])


def test_a_castle_starts_in_its_shadows_realm():
    c = start(campaign(characters={"a": {}}), starters()["homeland"], "new", "a")
    (realm,) = c.records.every(Place)
    assert (realm.ruler, len(realm.members), sheet_of(c, realm.id)["tributes"]["might"]) == ("a", 2, 2)


@pytest.mark.parametrize("kind", ["object", "shadow", "location"])
def test_a_surprise_is_legal_and_spends_its_picks(kind):
    builds = set()
    for seed in range(40):
        c = editing.edit(editing.create(campaign(), kind, "new"), "new", allowance=seed % 6)
        c = fill_at_random(c, "new", Random(seed))
        sheet = sheet_of(c, "new")
        assert (problems(c), sheet["picks"], counts.capacity_used(c.thing("new"))) == (
            [],
            seed % 6,
            sheet["capacity"],
        )
        builds.add(c.thing("new").features)
    assert len(builds) > 20


def test_the_glossary_covers_every_feature_trait_and_tribute(example):
    features = [
        feature for kind in example.catalog.by_kind.values() for feature in kind.values() if not feature.own
    ]
    assert (len(features), [feature.id for feature in features if not feature.help]) == (52, [])
    assert set(map(of_feature, features)) <= set(whole_glossary(example))
    assert {*TRAITS, *TRIBUTES} <= terms().keys()


def test_every_word_leads_to_a_section_of_the_rules():
    rules = resource("rules.md", "docs").read_text(encoding="utf-8")
    assert {word.section for word in terms().values() if f"\n## {word.section}\n" not in rules} == set()


def test_a_realm_takes_no_secret_name_and_hides_its_members():
    c = start(campaign(characters={"a": {}}), starters()["homeland"], "new", "a")
    (realm,) = c.records.every(Place)
    renamed = editing.rename(set_audience(c, "new", Audience.HIDDEN), "new", "Secret")
    assert renamed.records[realm.id].name == "Homeland"
    assert {*c.records.ids()} - concealed(set_audience(c, realm.id, Audience.HIDDEN)) == {"a"}


@pytest.mark.parametrize(
    ("terms", "joins"),
    [({}, True), ({"ruler": None}, False), ({"hidden": True}, False), ({"proxy": "Bob"}, False)],
)
def test_a_location_joins_its_new_shadows_realm_only_on_the_same_terms(terms, joins):
    places = {"p": {"members": ["s"], "ruler": "a"}, "q": {"members": ["l"], "ruler": "a", **terms}}
    c = campaign(characters={"a": {}}, shadows={"s": {}}, locations={"l": {}}, places=places)
    assert ("l" in realms.move_location(c, "l", "s").records["p"].members) == joins
