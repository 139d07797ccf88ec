import json

import pytest

import amber_sheet as amber
from amber_sheet.rules.model.values import Value
from amber_sheet.storage.format.versions import FORMAT, VERSION, upgraded
from amber_sheet.storage.format.writing import Writer, write_campaign
from tests.making import FIXTURES, as_released, campaign, problems, reloaded


@pytest.mark.parametrize(
    "name", [f"version-{n}{side}" for n in range(1, VERSION + 1) for side in ("", "-copy")]
)
def test_a_frozen_file_of_each_version_opens_whole(name):
    c = amber.load(FIXTURES / f"{name}.amber")
    released = json.loads((FIXTURES / f"{name}.report.json").read_text(encoding="utf-8"))
    assert as_released(amber.report(c), released) == released
    assert reloaded(c) == c
    if name.startswith(f"version-{VERSION}"):
        assert json.loads(write_campaign(c)) == json.loads((FIXTURES / f"{name}.amber").read_bytes())


def test_the_newest_fixtures_have_every_field_in_use():
    def declared(value):
        """Each field, by the class that declares it, and whether the file gives it."""
        for name, inner in value:
            owner = next(
                kind for kind in reversed(type(value).__mro__) if name in getattr(kind, "model_fields", ())
            )
            yield f"{owner.__name__}.{name}", name in value.model_fields_set
            for nested in inner if isinstance(inner, tuple) else [inner]:
                if isinstance(nested, Value):
                    yield from declared(nested)

    found = []
    for side in ("", "-copy"):
        c = amber.load(FIXTURES / f"version-{VERSION}{side}.amber")
        values = [
            c.house_rules,
            c.clock,
            *c.moves,
            *c.features,
            *c.records,
            *c.ledger,
            *c.log,
            *c.waivers,
            *c.receipts,
        ]
        found += [
            field
            for value in [*values, *c.names.values(), *filter(None, [c.copy])]
            for field in declared(value)
        ]
    assert {name for name, _ in found} - {name for name, given in found if given} == set()


def test_migration_steps_run_in_order_after_a_backup():
    done = []
    steps = [lambda data, n=n: done.append(n) or {**data, "step": n} for n in (1, 2, 3)]
    assert upgraded({"format": FORMAT, "version": 2}, lambda: done.append("backup"), steps) == {"step": 3}
    upgraded({"format": FORMAT, "version": 4}, lambda: done.append("needless"), steps)
    assert done == ["backup", 2, 3]


def test_defaults_are_left_out_and_unknown_keys_kept():
    c = campaign(objects={"o": {"secure": True, "uses": {}, "smell": {"deep": [1.5, None]}}}, mood="grim")
    data = json.loads(write_campaign(c))
    assert data["objects"] == [{"id": "o", "name": "O", "smell": {"deep": [1.5, None]}}]
    assert (data["mood"], len(problems(c))) == ("grim", 2)
    assert c.records["o"].but(name="P").model_extra == {"smell": {"deep": [1.5, None]}}


def test_a_campaign_without_an_id_gets_one_from_its_name():
    assert campaign().id == campaign().id != campaign(name="Other").id


def test_the_example_has_no_problems_and_shows_every_kind_of_record(example):
    records = example.records.own()
    assert problems(example) == []
    assert sum(record.kind == "character" and not record.npc for record in records) == 4
    for field in ("proxy", "center", "new_shadow", "independent", "hidden", "mc_notes", "grants", "caveats"):
        assert any(getattr(record, field, None) for record in records)


def test_a_scribe_that_remembers_writes_what_a_fresh_one_does(example):
    scribe, c = Writer(), example
    for _ in range(40):
        c = amber.roll(c, "corvin", "warfare")
        assert b"".join(scribe.pieces(c)) == write_campaign(c)
