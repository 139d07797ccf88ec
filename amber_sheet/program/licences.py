"""Reads the licence texts for the Help menu. In a packaged build, they cover every bundled library too."""

from collections.abc import Mapping

from amber_sheet.program.bundled import resource

GATHERED = "licences.txt"
OWN = {"Amber Sheet and Qt": "notice", "LGPL-3.0": "LGPL-3.0", "GPL-3.0": "GPL-3.0"}


def own_licences() -> dict[str, str]:
    """Return, by title, the licence texts for Amber Sheet and Qt."""
    return {
        title: resource(f"licences/{name}.txt").read_text(encoding="utf-8") for title, name in OWN.items()
    }


def joined(sections: Mapping[str, str]) -> str:
    """Join texts into one, each under a ruled heading made from its title."""
    return "\n\n".join(
        f"{'=' * 72}\n{title}\n{'=' * 72}\n\n{text.strip()}\n" for title, text in sections.items()
    )


def all_licences() -> str:
    """Return the text of all the licences in a packaged build, or otherwise just Amber Sheet's and Qt's."""
    gathered = resource(GATHERED)
    return gathered.read_text(encoding="utf-8") if gathered.is_file() else joined(own_licences())
