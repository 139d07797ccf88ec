"""The sizes of paper, and the usual one for the user's locale."""

import locale
import os
import re

PAPERS = {"a4": "A4", "letter": "Letter", "phone": "Phone"}


LETTER_LANDS = ("US", "CA", "MX", "PH", "PR", "CL", "CO", "VE", "CR", "GT", "PA", "United States", "Canada")


def local_paper(system_locale: str = "") -> str:
    """ "letter" or "a4". `system_locale` serves if the environment has none, as on Windows and macOS."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    name = name or system_locale or locale.setlocale(locale.LC_CTYPE)
    return "letter" if any(part in LETTER_LANDS for part in re.split(r"[_.@-]", name)[1:]) else "a4"
