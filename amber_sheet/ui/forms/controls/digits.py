"""Converts digits typed on other keyboards and in other scripts to 0 to 9."""

import unicodedata

# AZERTY's top row without Shift, French and Belgian.
UNSHIFTED = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))


def plain_digits(text: str) -> str:
    """Return the text with full-width and other scripts' digits replaced by 0 to 9."""
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in unicodedata.normalize("NFKC", text))


def digits_from_any_keyboard(text: str) -> str:
    """Return the text with its digits converted to 0 to 9, including digits mistyped on a French keyboard.

    On an AZERTY keyboard, the number keys give symbols such as & and é unless Shift is held. Those symbols
    are converted only if the whole text consists of them, so that “-3” does not become 63. Use this function
    only for input that must be digits.
    """
    if all(letter in UNSHIFTED for letter in text.replace(" ", "")):
        return "".join(UNSHIFTED.get(letter, letter) for letter in text)
    return plain_digits(text)
