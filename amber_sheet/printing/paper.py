"""Lists the sizes of paper, and finds the usual one for the user's locale."""

import locale
import os
import re

PAPERS = {"a4": "A4", "letter": "Letter", "phone": "Phone"}


LETTER_LANDS = ("US", "CA", "MX", "PH", "PR", "CL", "CO", "VE", "CR", "GT", "PA", "United States", "Canada")


def local_paper(system_locale: str = "") -> str:
    """Return "letter" or "a4", whichever is usual in the user's locale.

    The locale comes from environment variables. If none is set, as on Windows and macOS, `system_locale` is
    used.
    """
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    name = name or system_locale or locale.setlocale(locale.LC_CTYPE)
    return "letter" if any(part in LETTER_LANDS for part in re.split(r"[_.@-]", name)[1:]) else "a4"
