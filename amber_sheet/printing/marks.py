"""The templates mark a place with a link of our own, which is then made into something else."""

from collections.abc import Iterable, Iterator
from typing import Any

from pypdf import PageObject


def marks(pages: Iterable[PageObject], scheme: str) -> Iterator[tuple[PageObject, Any, str]]:
    """Each such link, which leads nowhere any more, with its page and what followed the scheme."""
    for page in pages:
        for reference in page.annotations or ():
            link = reference.get_object()
            address = link["/A"].get("/URI", "") if "/A" in link else ""
            if address.startswith(f"{scheme}:"):
                del link["/A"]
                link.pop("/Contents", None)
                yield page, link, address.partition(":")[2]
