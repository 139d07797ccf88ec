"""The Markdown of notes: CommonMark and tables, with a few small rules for what Obsidian adds."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from amber_sheet.text.name_matching import UNSPACED

DEEPEST = 32
MARKED = re.compile(r"==(?=[^\s=])((?:(?!==).){1,2000})(?<=\S)==", re.DOTALL)
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
BLOCK_ID = re.compile(r"(?<!\S)\^(?!\d{1,3}\b)[A-Za-z0-9-]{1,99}(?=\n|\Z)")
UNSPACED_LETTER = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")


@cache
def parser() -> MarkdownIt:
    options = {
        "html": False,
        "linkify": False,
        "alerts": False,
        # "~5 miles" is no mark.
        "strikethrough_single_tilde": False,
        "inline_definitions": True,
        "maxNesting": DEEPEST,
    }
    # Players indent for looks, so that makes no code.
    md = MarkdownIt("gfm-like2", options).disable(["code", "linkify"])
    md.use(front_matter_plugin).use(gfm_autolink_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    md.inline.ruler.at("emphasis", _emphasis)
    for rule in (_marked, _break, _block_id):
        md.inline.ruler.before("emphasis", rule.__name__, rule)
    return md


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Read emphasis as CommonMark does, but with no need for a space beside Japanese or Chinese."""
    start, first = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[max(0, start - 1) : start], state.src[state.pos : state.pos + 1]
    if state.src[start] == "*" and UNSPACED_LETTER.search(before + after):
        for star in state.delimiters[first:]:
            star.open, star.close = bool(after.strip()), bool(before.strip())
    return True


def _marked(state: StateInline, silent: bool) -> bool:
    if silent or not (found := MARKED.match(state.src, state.pos, state.posMax)):
        return False
    end = state.posMax
    state.push("mark_open", "mark", 1)
    state.pos, state.posMax = found.span(1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), end
    return True


def _break(state: StateInline, silent: bool) -> bool:
    if found := BREAK.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
        if not silent:
            state.push("hardbreak", "br", 0)
    return found is not None


def _block_id(state: StateInline, silent: bool) -> bool:
    if found := BLOCK_ID.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
    return found is not None
