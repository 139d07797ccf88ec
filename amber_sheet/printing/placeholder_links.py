"""The links with which the templates mark where a form field or a page link goes."""

from collections.abc import Iterable, Iterator
from typing import Any

from pypdf import PageObject


def take_placeholder_links(pages: Iterable[PageObject], scheme: str) -> Iterator[tuple[PageObject, Any, str]]:
    """Yield (page, annotation, text after the colon) for each link with this URI scheme.

    Each link loses its action, so that the caller can make it a form field or a page link.
    """
    for page in pages:
        for reference in page.annotations or ():
            link = reference.get_object()
            address = link["/A"].get("/URI", "") if "/A" in link else ""
            if address.startswith(f"{scheme}:"):
                del link["/A"]
                link.pop("/Contents", None)
                yield page, link, address.partition(":")[2]
