"""Converts digits typed on other keyboards and in other scripts to 0 to 9."""

import unicodedata

# AZERTY's top row without Shift, French and Belgian.
UNSHIFTED = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))


def plain_digits(text: str) -> str:
    """Return the text with full-width and other scripts' digits replaced by 0 to 9."""
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in unicodedata.normalize("NFKC", text))


def digits_from_any_keyboard(text: str) -> str:
    """Return the text with plain digits, reading AZERTY's unshifted top row as digits too.

    Use it only where nothing but digits makes sense. AZERTY keys count only if the whole text is made of
    them, so that “-3” is never 63.
    """
    if all(letter in UNSHIFTED for letter in text.replace(" ", "")):
        return "".join(UNSHIFTED.get(letter, letter) for letter in text)
    return plain_digits(text)
