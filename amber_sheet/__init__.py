"""Character and realm sheets for the Amber setting of Supernals.

The names in `__all__` are the public API, and are kept in every later release. Every module below this
one is internal. A campaign is an immutable value: each verb returns a new one, or raises RuleError.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from amber_sheet.api import *  # noqa: F403
else:
    # Loaded when first wanted, so that the window and each command import only what they need.

    def __getattr__(name: str) -> object:
        api = import_module("amber_sheet.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), "__all__", *__getattr__("__all__")})
