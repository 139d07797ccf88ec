import pytest

from amber_sheet.presentation.notes.editing import Selection, with_emphasis_toggled
from amber_sheet.presentation.notes.lists import with_indent_changed, with_new_line
from amber_sheet.presentation.notes.parsing import spans_of
from amber_sheet.presentation.notes.pasted_html import note_from_html
from amber_sheet.presentation.notes.plain import find_words


def at_caret(text):
    return Selection(text.replace("|", ""), text.index("|"), text.index("|"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1. a|\n2. b\n\t1. c\n3. d\n\n7. e", "1. a\n2. |\n3. b\n\t1. c\n4. d\n\n7. e"),
        ("9. a|\n800. b", "9. a\n10. |\n800. b"),
        ("> a|", "> a\n> |"),
        ("- a\n\t- |", "- a\n- |"),
        ("- a\n- |", "- a\n|"),
    ],
)
def test_enter_continues_and_renumbers(before, after):
    assert with_new_line(at_caret(before)) == at_caret(after)


def test_an_item_moves_in_and_out_and_plain_text_does_not():
    flat, nested = at_caret("1. a\n2. b|\n3. c"), at_caret("1. a\n\t1. b|\n2. c")
    assert (with_indent_changed(flat, deeper=True), with_indent_changed(nested, deeper=False)) == (
        nested,
        flat,
    )
    assert with_indent_changed(at_caret("a|"), deeper=True) is None


def test_bold_needs_no_spaces_in_a_script_that_has_none():
    note = with_emphasis_toggled(Selection("王は東の門で待つ", 2, 5), "**").note
    assert [one.text for one in spans_of(note) if "bold" in one.styles] == ["東の門"]


def test_words_are_found_past_letters_that_fold_to_more():
    assert find_words("Straße Zoë", "zoe") == (7, 10)


def word_item(level, sign, text):
    return (
        f"<p style='mso-list:l0 level{level} lfo1'><![if !supportLists]><span style='mso-list:Ignore'>{sign}"
        f"<span>&nbsp;</span></span><![endif]>{text}<o:p></o:p></p>\r\n"
    )


@pytest.mark.parametrize(
    ("html", "note"),
    [
        (
            '<h2>Aims</h2><ul><li><b>Find</b> a <a href="key.html">key</a></li></ul>'
            "<ol><li>In</li><li>Out</li></ol>",
            "## Aims\n\n- **Find** a key (key.html)\n\n1. In\n2. Out",
        ),
        (
            word_item(1, "·", "a") + word_item(2, "1.", "b\r\nc") + word_item(1, "·", "d"),
            "- a\n  1. b c\n- d",
        ),
        ('<b style="font-weight:normal"><p>a_b <span style="font-weight:700">c</span></p></b>', "a_b **c**"),
        ("<ol><li>a</li><ol><li>b</li></ol><li>c</li></ol>", "1. a\n   1. b\n2. c"),
        ("<p><b>a</b><b>b</b> <b>c <strong>d</strong></b></p>", "**ab** **c d**"),
        ('<p><span style="font-weight:700">a</span><span style="font-weight:700">b</span></p>', "**ab**"),
        ("<b>a<br>b</b>", "**a**\n**b**"),
        ("<pre><b>a</b>\nb</pre>", None),
        ("<h1>Code</h1><pre><b>a</b>\n b</pre>", "# Code\n\n```\na\n b\n```"),
        ('<div style="white-space: pre;"><div><span style="font-weight: bold;"># A</span></div></div>', None),
        ("<div><span>  plain</span></div>", None),
    ],
)
def test_pasted_formatting_survives(html, note):
    assert note_from_html(html) == note


def test_broken_html_is_pasted_as_its_words():
    # Older Pythons refuse this markup, and the plain text is then used. Newer ones pass over it.
    assert note_from_html("<b>a</b><![odd[x]]>") in (None, "**a**")
