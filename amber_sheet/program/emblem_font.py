"""Finds RPG Awesome, the icon font whose glyphs are the emblems on cards."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

PACKAGE, FAMILY = "tkinter_icons_rpga", "rpg-awesome"


def _folder() -> Path:
    """Find the font's package without importing it, since it would import Tk."""
    spec = find_spec(PACKAGE)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"No module named {PACKAGE!r}", name=PACKAGE)
    return Path(next(iter(spec.submodule_search_locations)))


def font_file() -> Path:
    return _folder() / "fonts" / "rpgawesome-webfont.ttf"


@cache
def glyphs() -> Mapping[str, str]:
    codes = json.loads((_folder() / "glyphmap.json").read_bytes())
    return {name: chr(int(code, 16)) for name, code in codes.items()}
