"""Parses a note into the blocks that the window, the PDF and excerpts all read.

Mentions and secret passages are taken out before Markdown sees the text, so that they mean here just what
they mean to the gate, whatever they stand inside.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import accumulate, count, islice, pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import quote

from amber_sheet.presentation.notes.links import FENCED, LINE_END, Link, Linker
from amber_sheet.rules.model.mention_syntax import MENTION, mention
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.text.grammar import capital

if TYPE_CHECKING:
    from markdown_it.token import Token

# Unicode keeps these for a program's own use. They open and close a secret, and enclose a mention's number.
SHUT, UNSHUT, KEY, KEY_END = "\ufdd2", "\ufdd3", "\ufdd4", "\ufdd5"
OURS = re.compile(f"([{SHUT}{UNSHUT}]|{KEY}\\d+{KEY_END})")
EMBED = re.compile(rf"(?:(?<!\w)!)?{MENTION.pattern}")
EMPTY_TICK = re.compile(r"(?<=\[[ xX]\])$", re.MULTILINE)
# Code comes first in these, so that what is inside it is passed over.
TABLE_HEAD = re.compile(
    rf"({FENCED})|^(?P<quotes>(?: *+>)*+) *+(?P<head>(?=.*\|).++)"
    r"(?=\n(?P=quotes) *+(?!- )\|?(?P<rule>(?: *+:?-++:? *+(?:\||$))++) *$)",
    re.MULTILINE,
)
SPACED_ADDRESS = re.compile(
    rf"({FENCED}|`[^`\n]{{1,500}}`)|"
    r"(?<=\]\()(?=[^()\n]{0,300} )[^()<>\"\n]{1,300}\.[a-z]{2,4}(?=\))",
    re.MULTILINE,
)
CELL_EDGE = re.compile(r"(?<!\\)\|")
PICTURE_SIZE = re.compile(r"\|\d+(?:x\d+)?\Z")
CALLOUT = re.compile(r"\[!([^\]|\n]{1,40})[^\]\n]{0,99}\][+-]? *")
WEB_ADDRESS = re.compile("https?://", re.IGNORECASE)
MARKS = re.compile(r"[*_`~=<&\\\[^]|://")
STYLES = {"strong": "bold", "em": "italic", "s": "struck", "mark": "marked"}

# A long note is parsed in stretches, so that time grows in step with its size. These are in letters.
USUAL_STRETCH, LONGEST_STRETCH = 30_000, 100_000
MANY_LINES = re.compile(r"(?:.*+\n){3000}")
NEW_BLOCK = re.compile(r"\n\n(?=[^\s>|*+\d-])")
# A stretch with more than these was made to be slow, and is shown as it was typed.
MOST_MARKS = MOST_CELLS = 12_000
SLOW_MARKS = "[*_<`"


class Span(NamedTuple):
    text: str
    # Of "bold", "italic", "struck", "marked", "code" and "secret".
    styles: frozenset[str] = frozenset()
    # For a mention. Its text is then as it was typed.
    key: str | None = None
    # Only ever an http or https address.
    address: str = ""

    def link(self, linker: Linker) -> Link:
        """What it reads as. A mention that leads nowhere keeps its brackets."""
        return (self.key is not None and linker(self.key)) or Link(self.text, None)


class TableRow(NamedTuple):
    line: int
    cells: list[Sequence[Span]]


@dataclass
class Block:
    """A paragraph or the like. Lists and quotes are not blocks, and show only in how blocks are indented."""

    kind: Literal["paragraph", "heading", "title", "code", "rule", "table"]
    # Where it starts in the source.
    line: int
    spans: Sequence[Span] = ()
    # Of a heading.
    level: int = 0
    # How many lists and quotes it is in, and at which of those depths the quotes begin.
    indent: int = 0
    bars: tuple[int, ...] = ()
    # If it is the first of a list's item: "•", "☐", "☑" or a number.
    sign: str = ""
    # It follows the block before with no gap, as a list's items do.
    is_close: bool = False
    # It is the first of a quote.
    opens_quote: bool = False
    # Of a table, whose first row is its head.
    rows: list[TableRow] = field(default_factory=list)
    aligns: list[str] = field(default_factory=list)


def stretches_of(note: str) -> Iterator[Sequence[Block]]:
    """A note's blocks, a few pages at a time. They are cached, so they must not be changed."""
    note = re.sub("[\ufdd2-\ufdd5]", "\ufffd", LINE_END.sub("\n", note))
    passages, start, line = passages_in(note), 0, 0
    ends = [passage.end for passage in passages]
    while start < len(note):
        end = _end_of_stretch(note, start)
        near = passages[bisect_right(ends, start) : bisect_right(ends, end) + 1]
        within = (
            tuple(min(max(at - start, 0), end - start) for at in one) for one in near if one.start < end
        )
        yield _blocks(note[start:end], tuple(within), line)
        start, line = end, line + note.count("\n", start, end)


def blocks_of(note: str) -> Iterator[Block]:
    return (block for blocks in stretches_of(note) for block in blocks)


def spans_of(line: str) -> Sequence[Span]:
    """Parse a short note as one line, in which nothing begins a heading or a list."""
    line = re.sub("[\ufdd2-\ufdd5]", "\ufffd", LINE_END.sub(" ", line))
    reader = _Reader(line, passages_in(line), 0)
    if not MARKS.search(reader.source) or _is_slow(reader.source):
        return reader.lines(reader.source, 0)
    from amber_sheet.presentation.notes.dialect import parser  # noqa: PLC0415

    blocks = reader.blocks(parser().parseInline(reader.source))
    return blocks[0].spans if blocks else ()


def _end_of_stretch(note: str, start: int) -> int:
    lines = MANY_LINES.match(note, start, start + LONGEST_STRETCH)
    limit = lines.end() if lines else start + LONGEST_STRETCH
    for gap in islice(NEW_BLOCK.finditer(note, start + USUAL_STRETCH, limit), 50):
        if note.count("```", start, gap.end()) % 2 == 0:
            return gap.end()
    return len(note) if len(note) <= limit else note.rfind("\n", start, limit) + 1 or limit


def _is_slow(source: str) -> bool:
    marks = sum(map(source.count, SLOW_MARKS))
    return marks > MOST_MARKS or source.count("|") > MOST_CELLS


def _mended(source: str) -> str:
    source = EMPTY_TICK.sub(" ", source.replace("\ufeff", ""))
    source = TABLE_HEAD.sub(lambda found: found[1] or _full_head(found), source)
    return SPACED_ADDRESS.sub(lambda found: found[1] or f"<{found[0]}>", source)


def _full_head(found: re.Match[str]) -> str:
    """Fill a table's head out to the width of the rule under it. People leave it blank for a box of facts."""
    head = found["head"].rstrip()
    cells = CELL_EDGE.split(head.removeprefix("|").removesuffix("|"))
    missing = len(found["rule"].strip("| ").split("|")) - len(cells)
    return found[0].replace(head, f"|{'|'.join(cells)}{'|' * missing}|") if missing > 0 else found[0]


@lru_cache(maxsize=256)
def _blocks(text: str, passages: Sequence[Sequence[int]], first_line: int) -> Sequence[Block]:
    # It is slow to load, and a command that prints no note has no need of it.
    from amber_sheet.presentation.notes.dialect import DEEPEST, parser  # noqa: PLC0415

    reader = _Reader(text, passages, first_line)
    tokens = [] if _is_slow(reader.source) else parser().parse(_mended(reader.source))
    # The parser drops what lies deeper, and fills short rows out to the width of their table.
    if tokens and len(tokens) < 4 * MOST_CELLS and all(token.level < DEEPEST - 1 for token in tokens):
        return reader.blocks(tokens)
    return [Block("paragraph", first_line, reader.lines(reader.source, 0))] if text.strip() else []


class _Reader:
    """Puts stand-ins in a text for its mentions and secrets, and turns the parser's tokens into blocks."""

    def __init__(self, text: str, passages: Sequence[Sequence[int]], first_line: int) -> None:
        self._first_line, self._is_secret = first_line, False
        self._keys: list[str] = []
        # The state is set afresh for each block, since the parser may drop a stand-in, as in an address.
        self._secret_lines: set[int] = set()
        starts, pieces, at = [0, *accumulate(len(line) + 1 for line in text.split("\n"))], [], 0
        for start, end, words_start, words_end in passages:
            # A stand-in beside a blank line is not needed, and could spoil a list or a table.
            opens = start < words_start and bool(text[max(0, start - 2) : start].strip("\n"))
            closes = bool(text[end : end + 2].strip("\n"))
            lines = bisect_right(starts, start) - (not opens), bisect_right(starts, end - 1)
            self._secret_lines.update(range(*lines))
            words = text[words_start:words_end]
            if start == words_start:
                words = CALLOUT.sub(rf"\g<0>{SHUT}", words, count=1)
            pieces += [text[at:start], SHUT * opens, words, UNSHUT * closes]
            at = end
        self.source = EMBED.sub(self._stand_in, "".join([*pieces, text[at:]]))

    def _stand_in(self, found: re.Match[str]) -> str:
        if OURS.search(found[1]):
            return found[0]
        self._keys.append(found[1])
        return f"{KEY}{len(self._keys) - 1}{KEY_END}"

    def plain(self, text: str, styles: frozenset[str] = frozenset(), address: str = "") -> list[Span]:
        spans = []
        for piece in filter(None, OURS.split(text)):
            looks = styles | {"secret"} if self._is_secret else styles
            if piece in (SHUT, UNSHUT):
                self._is_secret = piece == SHUT
            elif OURS.fullmatch(piece) and (n := int(piece[1:-1])) < len(self._keys):
                spans.append(Span(mention(self._keys[n].replace("\\|", "|")), looks, self._keys[n]))
            else:
                spans.append(Span(piece, looks, address=address))
        return spans

    def lines(self, text: str, first: int, styles: frozenset[str] = frozenset()) -> list[Span]:
        spans: list[Span] = []
        for n, line in enumerate(re.findall(".*\n|.+", text), first):
            self._is_secret = n in self._secret_lines
            spans += self.plain(line, styles)
        return spans

    def spans(self, tokens: Sequence["Token"], address: str = "") -> list[Span]:
        spans: list[Span] = []
        styles: list[str] = []
        for token in tokens:
            if token.tag in STYLES:
                styles = [*styles, STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
            elif token.tag == "a":
                address = _web_address(token, "href")
            elif token.type == "image":
                words = self.spans(token.children or (), _web_address(token, "src"))
                words = [one._replace(text=text) for one in words if (text := PICTURE_SIZE.sub("", one.text))]
                spans += words or self.plain("a picture", frozenset(["italic"]), _web_address(token, "src"))
            elif token.type == "footnote_ref":
                spans += self.plain(f"({token.meta['label']})", frozenset(styles))
            else:
                code = ["code"] if token.type == "code_inline" else []
                spans += self.plain(
                    "\n" if token.tag == "br" else token.content, frozenset(styles + code), address
                )
        return spans

    def blocks(self, tokens: Sequence["Token"]) -> list[Block]:
        blocks: list[Block] = []
        # How the next block is set in, and the same for each list or quote that is open around it.
        at, around = Block("paragraph", 0), []
        # By a list's depth among the tokens, its next number.
        numbers: dict[int, Iterator[int]] = {}

        def add(block: Block) -> None:
            blocks.append(block)
            at.sign, at.opens_quote, at.is_close = "", False, False

        for before, token in pairwise([tokens[0], *tokens]):
            if token.map and (token.type != "inline" or token is before):
                at.line = self._first_line + token.map[0]
                self._is_secret = token.map[0] in self._secret_lines
            if token.type == "ordered_list_open":
                numbers[token.level] = count(int(token.attrs.get("start", 1)))
            elif token.type in ("list_item_open", "footnote_reference_open", "blockquote_open"):
                if at.sign and token.type != "blockquote_open":
                    add(replace(at))
                around.append((at.indent, at.bars))
                number = next(numbers[token.level - 1]) if token.info else None
                _enter(at, token, number, is_first=not blocks or (before.nesting > 0 and len(around) == 1))
            elif token.type in ("list_item_close", "footnote_reference_close", "blockquote_close"):
                if at.sign:
                    add(replace(at))
                at.indent, at.bars = around.pop()
            elif token.type == "table_open":
                if at.sign:
                    add(replace(at))
                add(replace(at, kind="table", rows=[], aligns=[]))
            elif token.type == "table_close" and len(rows := blocks[-1].rows) > 1 and not any(rows[-1].cells):
                # It held only the mark that ends a secret.
                rows.pop()
            elif token.type == "tr_close":
                self._keep_surplus(blocks[-1].rows[-1])
            elif token.type == "tr_open":
                blocks[-1].rows.append(TableRow(at.line, []))
            elif token.type == "inline" and before.tag in ("th", "td"):
                blocks[-1].rows[-1].cells.append(self.spans(token.children or ()))
                if before.tag == "th":
                    blocks[-1].aligns.append(str(before.attrGet("style") or "left").rpartition(":")[2])
            else:
                for block in self._leaves(at, before, token):
                    add(block)
        return blocks

    @cached_property
    def _source_lines(self) -> list[str]:
        return self.source.split("\n")

    def _keep_surplus(self, row: TableRow) -> None:
        """Add to a row's last cell those beyond the table's width, which the parser drops."""
        typed = self._source_lines[row.line - self._first_line].strip("> \t").removeprefix("|")
        if surplus := "|".join(CELL_EDGE.split(typed)[len(row.cells) :]).strip(f"| {UNSHUT}"):
            row.cells[-1] = [*row.cells[-1], *self.plain(f" | {surplus}")]

    def _is_an_address(self, definition: "Token") -> bool:
        return "://" in definition.meta["url"] or f"][{definition.meta['label']}]" in self.source

    def _leaves(self, at: Block, before: "Token", token: "Token") -> Iterator[Block]:
        if token.type == "hr":
            yield replace(at, kind="rule")
        elif token.type in ("fence", "front_matter") and token.content.strip():
            spans = self.lines(
                token.content.removesuffix("\n"), at.line - self._first_line + 1, frozenset(["code"])
            )
            yield replace(at, kind="code", line=at.line + 1, spans=spans)
        elif token.type == "definition" and not self._is_an_address(token) and token.map:
            # It is likelier to be a line of speech.
            speech = "\n".join(self._source_lines[slice(*token.map)])
            yield replace(at, spans=self.plain(speech[speech.find("[") :]))
        elif token.type == "inline":
            spans = self.spans(token.children or ())
            if at.opens_quote and spans and (callout := CALLOUT.match(spans[0].text)):
                spans[0] = spans[0]._replace(text=spans[0].text[callout.end() :])
                end = next((n for n, span in enumerate(spans) if span.text == "\n"), len(spans))
                title = _trimmed(spans[:end]) or [spans[0]._replace(text=capital(callout[1]))]
                yield replace(at, kind="title", spans=title)
                spans, at.line, at.is_close = spans[end:], at.line + 1, True
            if words := _trimmed(spans):
                level = int(before.tag[1]) if before.type == "heading_open" else 0
                yield replace(at, kind="heading" if level else "paragraph", level=level, spans=words)


def _enter(at: Block, token: "Token", number: int | None, *, is_first: bool) -> None:
    if token.type == "blockquote_open":
        at.bars, at.opens_quote = (*at.bars, at.indent), True
    elif token.type == "footnote_reference_open":
        at.sign = f"({token.meta['label']})"
    else:
        ticks = {True: "☑", False: "☐"}
        at.sign = ticks.get(
            token.meta.get("checked", ""), "•" if number is None else f"{number}{token.markup}"
        )
        at.is_close = not is_first
    at.indent += 1


def _web_address(token: "Token", attribute: str) -> str:
    address = str(token.attrGet(attribute) or "")
    # A secret or a mention that follows an address at once is no part of it.
    return address.partition(quote(SHUT)[:-1])[0] if WEB_ADDRESS.match(address) else ""


def _trimmed(spans: Sequence[Span]) -> Sequence[Span]:
    """Drop the blank spans at either end, which a secret's marks can leave."""
    filled = [n for n, span in enumerate(spans) if span.text.strip()]
    return spans[filled[0] : filled[-1] + 1] if filled else ()
