import base64
import gc
import io
import json
import subprocess
import sys
import zlib
from random import Random

import pypdf
import pytest
from PIL import Image

import amber_sheet as amber
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.storage.format.reading import read_campaign
from amber_sheet.storage.format.versions import VERSION
from amber_sheet.storage.format.writing import write_campaign
from tests.making import FIXTURES, campaign, file_data, reloaded

CLEAN = {
    "characters": {
        "a": {"name": "Żaneta", "traits": {"warfare": 2, "psyche": -1}, "highlighted": ["warfare"]}
    },
    "shadows": {"s": {"features": ["real", "circle"], "details": {"circle": "golden"}, "chaos": "influence"}},
}
TEXT = json.dumps(file_data(**CLEAN), indent=2, ensure_ascii=False)


def text_of(**parts):
    return json.dumps(file_data(**parts), indent=2).encode()


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("  ", "\t").encode(),
        json.dumps(file_data(**CLEAN), sort_keys=True).encode(),
        *(
            TEXT.replace(clean, typed).encode()
            for clean, typed in [
                ('"warfare"', '"Warfare"'),
                ('"real"', '" REAL "'),
                ('"real"', '"real", "Real"'),
                ('"golden"', '"Golden "'),
                ('"influence"', '"Influence"'),
                (": 2", ': "+2"'),
                (": 2", ': "2"'),
                (": 2", ": 2.0"),
                (": -1", ': "−1"'),
                ('"version": 1', '"version": "1", "places": null, "house_rules": null'),
                ('"id": "a"', '"id": "a", "notes": null, "npc": null, "harm": null'),
                ('"psyche"', '"power": null, "psyche"'),
            ]
        ),
    ],
)
def test_files_as_people_save_and_type_them(content):
    assert read_campaign(content) == campaign(**CLEAN)


def png_of(side):
    Image.new("1", (side, 1)).save(content := io.BytesIO(), "PNG")
    return base64.b64encode(content.getvalue()).decode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "It is empty"),
        (TEXT.replace('"Test",', '"Test"').encode(), "Line 5, column 3: a comma is missing"),
        (TEXT.encode()[:200], "cut off"),
        (TEXT.replace('"psyche"', '"warfare"').encode(), "Line 11: the key “warfare” is given twice"),
        (TEXT.replace('"psyche"', '"Warfare"').encode(), "“traits” gives the same word twice"),
        (TEXT.encode("cp1250"), "Line 8: the text is in an unknown encoding"),
        (b'{"name": "left-pad"}', "some other program's JSON"),
        (b"[1, 2]", "some other program's JSON"),
        (b"PK\x03\x04 and so on", "not an Amber Sheet file"),
        (b"PK\x03\x04\x14\x00\xc8\xf3{", "not an Amber Sheet file.*may be packed"),
        (TEXT.replace('"Test"', "“Test”").encode(), "Line 4: ““” .*curly quote"),
        (TEXT.replace('"Test"', '"Test”').encode(), "Line 4: “”” .*curly quote"),
        (TEXT.replace('"Test",', '"Test", // ours').encode(), "Line 4: “//” .*comment"),
        (TEXT.replace(' "Test"', '\u00a0"Test"').encode(), "Line 4: .*no-break space"),
        (text_of(version=VERSION + 1), "A newer Amber Sheet saved it"),
        (
            text_of(objects={"o": {"uses": {"warfare": "two"}}}),
            r"\(O, id o\): “uses.warfare” should be a whole number",
        ),
        (text_of(objects={"o": {"extra": True}}), "“extra” should be a whole number, not true"),
        (text_of(objects={"o": {"extra": 1.5}}), "should be a whole number"),
        (text_of(objects={"o": {"secure": "no"}}), "“secure” should be true or false"),
        (text_of(objects={"o": {"features": "real"}}), "“features” should be a list"),
        (text_of(objects={"o": {"name": None}}), "“name” is missing"),
        (text_of(objects={"o": {}}, places={"o": {}}), "The id “o” is used more than once"),
        (text_of(objects={"o": {"extra": 10**7}}), "beyond the limit"),
        (text_of(objects={"o": {"portrait": png_of(30000)}}), "pixels a side"),
        (text_of(odd=float("nan")), "Line 5: a number is too large, or is not a number"),
        (text_of(log=[{"id": "r", "kind": "rol"}]), "unknown kind “rol”. Did you mean “roll”"),
        (text_of(odd="\ud800"), "half of a letter"),
        (text_of(odd=json.loads("[" * 60 + "]" * 60)), "nested more deeply"),
        (b"[" * 100_000, "nested more deeply"),
        (b"%PDF-1.7 and no more", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_clear_message(tmp_path, content, message):
    (path := tmp_path / "bad.amber").write_bytes(content)
    with pytest.raises(amber.FileError, match=message):
        amber.load(path)
    assert path.read_bytes() == content


def test_a_key_called_kind_does_not_confuse_the_reading():
    assert campaign(objects={"o": {"kind": "uses", "uses": {"warfare": "2"}}}).records["o"].uses == {
        "warfare": 2
    }
    assert (
        campaign(log=[{"id": "n", "kind": " NOTE", "text": "", "session": "2"}]).log.chunks[0].last_session
        == 2
    )


def test_paths_that_are_no_file(tmp_path):
    for path, message in [(tmp_path, "folder"), (tmp_path / "none", "no such file"), ("a\0b", "file name")]:
        with pytest.raises(amber.FileError, match=message):
            amber.load(path)


def pdf_bomb():
    packer = zlib.compressobj(1)
    stream = b"".join(packer.compress(bytes(2**20)) for _ in range(1200)) + packer.flush()
    return (
        b"%%PDF-1.7\n1 0 obj<</Type/Catalog/Names<</EmbeddedFiles<</Names[(campaign.amber)<</Type/Filespec"
        b"/F(campaign.amber)/EF<</F 2 0 R>>>>]>>>>>>endobj\n"
        b"2 0 obj<</Filter/FlateDecode/Length %d>>stream\n%s\n"
        b"endstream endobj\ntrailer<</Root 1 0 R>>\nstartxref\n0\n%%%%EOF" % (len(stream), stream)
    )


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
@pytest.mark.parametrize(
    "make",
    [
        lambda: b" " * 70_000_000,
        lambda: b"[" + b"{}," * 20_000_000,
        lambda: b"[" + b'"ab",' * 12_000_000,
        pdf_bomb,
    ],
    ids=["large", "groups", "values", "pdf"],
)
def test_a_runaway_file_is_refused_under_a_memory_cap(tmp_path, make):
    (path := tmp_path / "big.amber").write_bytes(make())
    capped = (
        "import resource as r, runpy; r.setrlimit(r.RLIMIT_AS, (2**30,) * 2); "
        "runpy.run_module('amber_sheet', run_name='__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", capped, "check", path], capture_output=True, text=True, check=False
    )
    path.unlink()
    assert (done.returncode, "limit" in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def mutated(data, random):
    odd = [
        None,
        True,
        -1,
        3,
        2.5,
        10**30,
        "",
        "x",
        "+2",
        "corvin",
        "march",
        "gannet",
        "rule",
        [],
        {},
        ["real"],
        {"id": "z"},
    ]
    node = data
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], dict | list) and node[key] and random.random() < 0.9:
            node = node[key]
        elif random.random() < 0.2:
            del node[key]
            return
        else:
            node[key] = random.choice(odd)
            return


@pytest.mark.parametrize(
    "name", [pytest.param("version-1", marks=pytest.mark.long), "version-2", "version-2-copy"]
)
def test_a_mutated_file_gives_a_campaign_or_a_file_error(name):
    random, original, opened = Random(name), (FIXTURES / f"{name}.amber").read_bytes(), 0
    for _ in range(250):
        if random.random() < 0.25:
            at = random.randrange(len(original))
            content = (
                original[:at] + random.randbytes(random.randrange(3)) + original[at + random.randrange(4) :]
            )
        else:
            data = json.loads(original)
            for _ in range(random.randint(1, 2)):
                mutated(data, random)
            content = json.dumps(data).encode()
        try:
            c = read_campaign(content)
        except amber.FileError:
            continue
        opened += 1
        assert amber.report(reloaded(c)) == amber.report(c)
        assert all(sentence(c, line) for line in c.log)
    assert 30 < opened < 220


def test_the_library_leaves_its_callers_garbage_alone(monkeypatch):
    for steering in ("disable", "freeze", "unfreeze"):
        monkeypatch.setattr(gc, steering, pytest.fail)
    assert amber.report(amber.load(FIXTURES / "version-1.amber"))["characters"]


def test_an_encrypted_pdf_opens_or_says_that_it_is_encrypted(example, tmp_path):
    for password in ("", "locked"):
        writer = pypdf.PdfWriter()
        writer.add_attachment("campaign.amber", write_campaign(example))
        writer.encrypt(password, "owner")
        writer.write(tmp_path / f"{password}.pdf")
    assert amber.load(tmp_path / ".pdf") == example
    with pytest.raises(amber.FileError, match="is encrypted"):
        amber.load(tmp_path / "locked.pdf")


def test_an_old_file_opens_where_no_backup_can_be_kept(tmp_path):
    (tmp_path / "home").touch()
    assert amber.load(FIXTURES / "version-1.amber").name
