"""Finds the placeholder links with which the templates mark where a form field or a page link goes."""

from collections.abc import Iterable, Iterator
from typing import Any

from pypdf import PageObject


def take_placeholder_links(pages: Iterable[PageObject], scheme: str) -> Iterator[tuple[PageObject, Any, str]]:
    """Yield the page, the annotation and the rest of the address for each link with this scheme.

    Each link's action is removed, so that the caller can make it into something else.
    """
    for page in pages:
        for reference in page.annotations or ():
            link = reference.get_object()
            address = link["/A"].get("/URI", "") if "/A" in link else ""
            if address.startswith(f"{scheme}:"):
                del link["/A"]
                link.pop("/Contents", None)
                yield page, link, address.partition(":")[2]
