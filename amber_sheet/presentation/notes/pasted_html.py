"""Turns what is copied from a browser or a word processor into a note's Markdown."""

import re
from typing import Any

from bs4 import BeautifulSoup, Declaration, ParserRejectedMarkup, Tag
from markdownify import ATX, MarkdownConverter

STRUCTURE = ["h1", "h2", "h3", "h4", "h5", "h6", "li", "b", "strong", "i", "em", "a", "blockquote", "table"]
# Word and Google Docs say these in styles, where a web page has tags.
BOLD, ITALIC = re.compile(r"font-weight:\s*(bold|[6-9]00)"), re.compile(r"font-style:\s*italic")
PREFORMATTED = re.compile(r"white-space:\s*pre\s*(;|$)")
NOT_BOLD = re.compile(r"font-weight:\s*(normal|400)")
WORD_ITEM, WORD_SIGN = re.compile(r"mso-list:\s*l\d+ level(\d)"), re.compile(r"mso-list:\s*Ignore")


class _Converter(MarkdownConverter):
    def convert_a(self, el: Tag, text: str, parent_tags: Any) -> str:
        address, words = str(el.get("href", "")), text.rstrip()
        is_news = words and address and address != words.strip() and not address.startswith("#")
        return f"{words} ({address}){text[len(words) :]}" if is_news else text

    def convert_img(self, el: Tag, text: str, parent_tags: Any) -> str:
        return str(el.get("alt", ""))


def note_from_html(html: str) -> str | None:
    """None if the HTML is broken, or if its plain text would lose nothing."""
    try:
        return _converted(BeautifulSoup(html, "html.parser"))
    except (ParserRejectedMarkup, RecursionError, ValueError):
        return None


def _converted(soup: BeautifulSoup) -> str | None:
    for unseen in soup.select("head, title"):
        unseen.decompose()
    # Word puts conditions, such as <![endif]>, around each bullet.
    for condition in [one for one in soup.descendants if isinstance(one, Declaration)]:
        condition.extract()
    if _is_preformatted(soup):
        return None
    for block in soup.find_all("pre"):
        block.string = _typed_text(block)
    _put_styles_as_tags(soup)
    _nest_lists(soup)
    for names in (["b", "strong"], ["i", "em"]):
        _mark_each_run_once(soup, names)
    if not soup.find(STRUCTURE):
        return None
    converter = _Converter(
        heading_style=ATX,
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
        wrap=True,
        wrap_width=None,
    )
    return re.sub(r"[ \t]+\n", "\n", converter.convert_soup(soup).replace("\xa0", " ")).strip()


def _put_styles_as_tags(soup: BeautifulSoup) -> None:
    for tag in soup.find_all("b", style=NOT_BOLD):
        tag.unwrap()
    for style, name in ((BOLD, "b"), (ITALIC, "i")):
        for tag in soup.find_all("span", style=style):
            tag.wrap(soup.new_tag(name))
    for tag in soup.find_all("span"):
        if not WORD_SIGN.search(str(tag.get("style"))) and not tag.find_parent(style=WORD_SIGN):
            tag.unwrap()
    lists: list[Tag] = []
    for item in soup.find_all("p", style=WORD_ITEM):
        level = int(WORD_ITEM.findall(str(item["style"]))[0]) or 1
        sign = item.find("span", style=WORD_SIGN)
        kind = "ol" if sign and re.match(r"\w+[.)]", sign.extract().get_text().strip()) else "ul"
        goes_on = (
            lists and item.find_previous_sibling(True) is lists[0] and (level > 1 or lists[0].name == kind)
        )
        lists = lists[:level] if goes_on else []
        if len(lists) < level:
            new = soup.new_tag(kind)
            if lists:
                lists[-1].find_all("li", recursive=False)[-1].append(new)
            else:
                item.insert_before(new)
            lists.append(new)
        item.name = "li"
        lists[-1].append(item.extract())


def _is_preformatted(soup: BeautifulSoup) -> bool:
    """Whether all of it is laid out as typed, as by a code editor, whose bold is only colouring."""
    blocks = [*soup.find_all("pre"), *soup.find_all(["div", "code"], style=PREFORMATTED)]
    return any(block.get_text().strip() == soup.get_text().strip() for block in blocks[:1])


def _typed_text(block: Tag) -> str:
    for line_break in block.find_all("br"):
        line_break.replace_with("\n")
    return block.get_text()


def _nest_lists(soup: BeautifulSoup) -> None:
    """Put each inner list inside the item before it. Google Docs writes it beside that item."""
    for inner in soup.select(":is(ul, ol) > :is(ul, ol)"):
        if item := inner.find_previous_sibling("li"):
            item.append(inner.extract())


def _mark_each_run_once(soup: BeautifulSoup, names: list[str]) -> None:
    """Leave one tag of an emphasis round each run of words on a line, since Markdown's stars cannot nest."""
    tags = soup.find_all(names)
    runs = {
        id(text): text for tag in tags for text in tag.find_all(string=True) if not text.find_parent("pre")
    }
    for tag in tags:
        tag.unwrap()
    for text in runs.values():
        before = text.previous_sibling
        if isinstance(before, Tag) and before.name == names[0]:
            before.append(text.extract())
        elif text.strip():
            text.wrap(soup.new_tag(names[0]))
