import re
from random import Random

import pytest

from amber_sheet.presentation.notes.parsing import USUAL_STRETCH, blocks_of, spans_of, stretches_of
from amber_sheet.presentation.notes.plain import plain_text
from amber_sheet.rules.model.secret_passages import without_passages
from tests.making import seeds


def in_style(note, style):
    blocks = list(blocks_of(note))
    spans = [
        span
        for block in blocks
        for cell in (block.spans, *(one for row in block.rows for one in row.cells))
        for span in cell
    ]
    return "".join(span.text for span in spans if style in span.styles)


@pytest.mark.parametrize(
    ("note", "style", "words"),
    [
        ("**a** *b* ***c** d* __e__", "bold", "ace"),
        ("_a_ snake_case 5\\* * b *", "italic", "a"),
        ("これは**「重要」**です", "bold", "「重要」"),
        ("~~a~~ ~5 or ~6", "struck", "a"),
        ("==a *b*== c == d == `==e==`", "marked", "a b"),
        ("`a*b*`\n\n    c\n```\n# d\n```", "code", "a*b*# d"),
        ("a %%b%% c <!-- d\n\n- e --> f", "secret", "b de "),
        ("a\n> [!secret]- b\n> c\nd\n\ne %% f\n\n|g|\n|-|", "secret", "bc\nd fg"),
    ],
)
def test_styles(note, style, words):
    assert in_style(note, style) == words


@pytest.mark.parametrize(
    ("note", "read"),
    [
        ("a<br>b <b>c</b> &amp; ^id", "a\nb <b>c</b> & "),
        (
            "|d6|Meets|\n|-|-|\n|1|[[corvin|the *heir*]]|\n|2|[[maren\\|her]]|",
            "d6 · Meets\n1 · the *heir*\n2 · her",
        ),
        (
            "![[corvin#Past]] ![[map.png]] [[Nobody|x]] \\[[corvin]] Hail![[corvin]]",
            "Corvin [[map.png]] [[Nobody|x]] [[corvin]] Hail!Corvin",
        ),
        ("3. a\n3. [x] b\n\t- [ ]\n3. c", "3. a\n☑ b\n☐ \n5. c"),
        ("> [!note]\n> - a\n\n>b", "Note\n• a\nb"),
        ("[Maren]: Never\n\n[a][b] ![c](d.png)\n\n[b]: https://example.org", "[Maren]: Never\na c"),
        ("[a](https://example.org/A Hat.md)", "a"),
        ("|a|b|\n|-|-|\n|1|2|3|", "a · b\n1 · 2 | 3"),
        (">> # Stats\n>>  |\n>> ---|---|\n>> Age | 12 |", "Stats\nAge · 12"),
        ("~~~\n|a|\n|-|-|\n[a](b c.png)\n~~~\n> ```\n> |\n> -|-\n> ```", "|a|\n|-|-|\n[a](b c.png)\n|\n-|-"),
        ("Bio |\n:-|-|-\n1|2|3", "Bio ·  · \n1 · 2 · 3"),
        ("```\n|\n-|-\n```\n\na |\n> -|-\n\nb |\n- | -", "|\n-|-\na |\n-|-\nb |\n• | -"),
        (
            "[Reed]: yes/no\n\n[Reed]: No (quietly)\n\nE = mc ^2",
            "[Reed]: yes/no\n[Reed]: No (quietly)\nE = mc ^2",
        ),
        ("`[a](b c.md)` ![|200](a.png)", "[a](b c.md) a picture"),
        ("a[^1]\n\n[^1]: b", "a(1)\n(1) b"),
    ],
)
def test_no_mark_is_left_and_no_word_is_lost(example, note, read):
    assert plain_text(example, note) == read


def test_only_a_web_address_can_be_opened():
    note = (
        "[a](file:///etc/passwd) [b](javascript:x) ![c](d.png) [e](ftp://example.org) https://example.org/f"
    )
    assert {span.address for span in spans_of(note)} == {"", "https://example.org/f"}


@pytest.mark.parametrize(
    "note",
    ["[" * 300_000, "> " * 200 + "a", "*a " * 100_000, "|" * 3000 + "\n" + "|-" * 2999 + "\na" * 3000],
    ids=len,
)
def test_a_note_that_is_made_to_be_slow_comes_in_stretches_and_keeps_its_words(example, note):
    assert plain_text(example, note).count("a") == note.count("a")
    assert sum(map(bool, stretches_of(note))) > len(note) // 100_000 - 1


def test_a_long_note_keeps_its_lines_and_its_secret_from_one_stretch_to_the_next():
    note = "open %%\n\n" + "shut\n\n" * (USUAL_STRETCH // 2) + "%% last"
    *_, shut, last = blocks_of(note)
    assert (shut.spans[0].styles, last.spans[0].styles, last.line) == ({"secret"}, set(), note.count("\n"))


@pytest.mark.parametrize("seed", seeds(3, 30))
def test_the_reader_shades_just_what_is_cut(seed):
    random = Random(seed)
    bits = [
        "%%",
        "<!--",
        "-->",
        "> [!secret] ",
        "> ",
        "\n",
        "\n",
        "\n\n",
        "- ",
        "# ",
        "**",
        "`",
        "```\n",
        " ",
    ]
    for _ in range(200):
        note = "".join(random.choice([*bits, f" w{n}. ", f" w{n}. "]) for n in range(25))
        words = set(
            re.findall(r"w\d+\.", " ".join(span.text for one in blocks_of(note) for span in one.spans))
        )
        shaded, kept = (
            set(re.findall(r"w\d+\.", text)) for text in (in_style(note, "secret"), without_passages(note))
        )
        assert shaded == words - kept, note


def test_a_secret_is_no_part_of_the_address_before_it():
    assert {span.address for span in spans_of("see https://example.org/c%%mine%%")} == {
        "",
        "https://example.org/c",
    }


@pytest.mark.parametrize("note", ["---\n---", "---\n\n---\n", "```\n```"])
def test_front_matter_or_code_with_nothing_in_it_is_no_block(note):
    assert list(blocks_of(note)) == []
