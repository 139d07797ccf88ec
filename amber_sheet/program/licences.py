"""The licence texts for the Help menu. In a packaged build, they cover every bundled library too."""

import re
from collections.abc import Mapping

from amber_sheet.program.bundled import resource

GATHERED = "licences.txt"
OWN = {"Amber Sheet and Qt": "notice", "LGPL-3.0": "LGPL-3.0", "GPL-3.0": "GPL-3.0", "OFL-1.1": "OFL-1.1"}
RULE = "=" * 72


def own_licences() -> dict[str, str]:
    return {
        title: resource(f"licences/{name}.txt").read_text(encoding="utf-8") for title, name in OWN.items()
    }


def joined(sections: Mapping[str, str]) -> str:
    """Put each text under a ruled heading, in the form that `all_licences` splits."""
    return "\n\n".join(f"{RULE}\n{title}\n{RULE}\n\n{text.strip()}\n" for title, text in sections.items())


def all_licences() -> dict[str, str]:
    if not (gathered := resource(GATHERED)).is_file():
        return own_licences()
    _, *parts = re.split(rf"^{RULE}\n(.+)\n{RULE}$", gathered.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def reflowed(text: str) -> str:
    """Put each paragraph or list item on one line, so that it wraps to any width."""
    paragraphs = re.split(r"\n\s*\n", re.sub(r"(?m)^\s*[-=*]{4,}\s*$", "", text).strip())
    return "\n\n".join(
        "\n".join(" ".join(item.split()) for item in re.split(r"\n(?=- )", one)) for one in paragraphs
    )
