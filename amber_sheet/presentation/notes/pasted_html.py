"""Turns what is copied from a browser or a word processor into a note's Markdown."""

import re
from typing import Any

from bs4 import BeautifulSoup, Declaration, ParserRejectedMarkup, Tag
from markdownify import ATX, MarkdownConverter

STRUCTURE = ["h1", "h2", "h3", "h4", "h5", "h6", "li", "b", "strong", "i", "em", "a", "blockquote"]
# Word and Google Docs say these in styles, where a web page has tags.
BOLD, ITALIC = re.compile(r"font-weight:\s*(bold|[6-9]00)"), re.compile(r"font-style:\s*italic")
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
    """Return the HTML as Markdown, or None if it is broken or its plain text would lose nothing."""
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
    _put_styles_as_tags(soup)
    if not soup.find(STRUCTURE):
        return None
    converter = _Converter(
        heading_style=ATX,
        bullets="-",
        escape_asterisks=False,
        escape_underscores=False,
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
