"""A sheet, a page or the chronicle as Markdown, with links that work in Obsidian."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from amber_sheet.presentation.chronicle import STORY, bookkeeping_of, plot_in, sentence_with_links
from amber_sheet.presentation.description import Item, describe
from amber_sheet.presentation.notes.links import linker
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.log_text import markdown_escaped
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import MENTION, STAYS_VEILED, mention
from amber_sheet.rules.model.records import NotePage, Record
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.rules.plot.prep import session_pages
from amber_sheet.rules.sheets.holdings import held_by, holder_of, ties_of
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.ties import other_end
from amber_sheet.text.direction import unisolated
from amber_sheet.text.grammar import capital, one_line, signed
from amber_sheet.vault.links import LINK, link_at
from amber_sheet.vault.reading import FOR_THE_MC, FRONT_MATTER

# A quoted text, or a link that stands outside any.
YAML_TEXT = re.compile(rf"""(?<![^\s\[,])(?:"(?:\\.|[^"\\\n])*+"|'(?:''|[^'\n])*+')|{MENTION.pattern}""")
YAML_MARKS = re.compile(r"""[:"{}?]|\s#|(?<=\[\[)\W""")
TABLE_ROW = re.compile(r"[> \t]*\|")


def _text(words: str) -> str:
    return markdown_escaped(one_line(unisolated(words)))


def _section(heading: str, items: Iterable[str]) -> str:
    lines = "\n".join(f"- {item}" for item in items if item)
    return lines and f"## {heading}\n\n{lines}"


def _document(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


class MarkdownWriter:
    def __init__(self, c: Campaign, file_names: Mapping[str, str]) -> None:
        """`file_names` has, for the id of each record that gets a file, the name that links to that file."""
        self._campaign, self._file_names = c, file_names
        self._mentions, self._link = Mentions(c), linker(c)

    def campaign_notes(self) -> str:
        c = self._campaign
        kinds: dict[str, list[str]] = {}
        for record in map(c.records.__getitem__, self._file_names):
            kinds.setdefault(kind_heading(record), []).append(self._link_to(record.id, record.title))
        contents = (_section(heading, links) for heading, links in kinds.items())
        return _document(self._note(c.notes), self._for_the_mc(c.mc_notes), *contents)

    def chronicle(self) -> str:
        c, pages, blocks = self._campaign, session_pages(self._campaign), []
        story = sorted((line for line in c.log if isinstance(line, STORY)), key=lambda line: line.session)
        stories = {number: list(lines) for number, lines in groupby(story, lambda line: line.session)}
        for number in sorted({*stories, *pages}):
            lines, page = stories.get(number, []), pages.get(number)
            told = (
                "".join(self._link_to(id, words) for words, id in sentence_with_links(c, line))
                for line in plot_in(lines)
            )
            recap = f"The recap: {self._link_to(page.id, page_title(page))}" if page else ""
            blocks.append(
                _section(f"Session {number}", [recap, *told, *map(_text, bookkeeping_of(c, number, lines))])
            )
        return _document(*blocks)

    def record(self, record: Record, picture: str) -> str:
        """`picture` is the name of the picture's file, or ""."""
        front = found[0] if (found := FRONT_MATTER.match(record.mc_notes)) else ""
        notes, head = self._note(record.notes), picture and f"!{mention(picture)}"
        passages = passages_in(notes)
        embeds = (one for one in LINK.finditer(notes) if (link := link_at(one)) and link.is_a_picture)
        embeds = (one for one in embeds if not any(start <= one.start() < end for start, end, *_ in passages))
        if head and (first := next(embeds, None)):
            # The picture goes back where it came from.
            notes, head = notes[: first.start()] + head + notes[first.end() :], ""
        facts = list(self._facts(record))
        secret = self._for_the_mc(record.mc_notes[len(front) :].strip("\r\n"))
        return _document(self._front_matter(front), head, *facts[:1], notes, *facts[1:], secret)

    def _facts(self, record: Record) -> Iterator[str]:
        """First a line that says what the record is, and then the rest of its description."""
        c = self._campaign
        told = describe(c, record)
        if isinstance(record, NotePage):
            yield _text(record.date)
        else:
            yield " · ".join(
                map(
                    _text,
                    filter(None, (told.styled, replace(told, styled="").subtitle, secrecy_phrase(c, record))),
                )
            )
        yield from (f"**{label}.** {_text(text)}" for label, text in filter(None, (told.worth, *told.facts)))
        yield _section("Features", map(_text, told.features))
        yield _section(
            told.ratings_heading, (f"{capital(one.name)} {signed(one.value)}" for one in told.ratings)
        )
        yield from (_section(heading, map(self._item, items)) for heading, items in told.lists.items())
        related = [*held_by(c, record.id), holder_of(c, record), *map(c.records.get, record.links())]
        related += [c.records.get(other_end(tie, record.id) or "") for tie in ties_of(c, record.id)]
        titles = {one.id: one.title for one in related if one and one.id in self._file_names}
        yield _section("See also", (self._link_to(id, title) for id, title in titles.items()))

    def _item(self, item: Item) -> str:
        box = {None: "", True: "[x] ", False: "[ ] "}[item.done]
        return box + (self._note(item.source) or _text(str(item)))

    def _front_matter(self, front: str) -> str:

        def rewritten(found: re.Match[str]) -> str:
            quote = found[0][0]
            if quote == '"':
                return MENTION.sub(
                    lambda one: json.dumps(self._note(one[0]), ensure_ascii=False)[1:-1], found[0]
                )
            if quote == "'":
                return MENTION.sub(lambda one: self._note(one[0]).replace("'", "''"), found[0])
            link = self._note(found[0])
            if not YAML_MARKS.search(link):
                return link
            is_alone = front[: found.start()].rstrip().endswith((":", "-", ",", "["))
            is_alone &= front[found.end() :].lstrip(" ").startswith(("\n", ",", "]"))
            return json.dumps(link, ensure_ascii=False) if is_alone else YAML_MARKS.sub("", link)

        return YAML_TEXT.sub(rewritten, front)

    def _for_the_mc(self, note: str) -> str:
        return note and f"{FOR_THE_MC}\n\n{self._note(note)}"

    def _link_to(self, id: str | None, words: str, part: str = "", bar: str = "|") -> str:
        if (name := self._file_names.get(id or "")) is None:
            return markdown_escaped(unisolated(words).replace("\n", " "))
        words = one_line(unisolated(words)).translate(str.maketrans("[]|<>", "()/‹›"))
        return mention(name + part + ("" if words == name else bar + words))

    def _note(self, note: str) -> str:
        def rewritten(found: re.Match[str]) -> str:
            if (link := self._link(found[1])) is None:
                return found[0]
            part = self._mentions.parts_of(found[1]).part.removesuffix(STAYS_VEILED)
            # A bare bar would split a table's cell.
            in_table = "\\|" in found[1] or TABLE_ROW.match(note, note.rfind("\n", 0, found.start()) + 1)
            return self._link_to(link.record, link.name, part, "\\|" if in_table else "|")

        return MENTION.sub(rewritten, note)


def kind_heading(record: Record) -> str:
    return f"{capital(record.noun)}s"


def page_title(record: Record) -> str:
    if isinstance(record, NotePage) and record.session is not None:
        return f"Session {record.session} {record.title if record.name else ''}".strip()
    return record.title
