"""Turning digits from other keyboards and scripts into 0 to 9."""

import unicodedata

# AZERTY's top row without Shift, French and Belgian.
UNSHIFTED = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))


def plain_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in unicodedata.normalize("NFKC", text))


def digits_from_any_keyboard(text: str) -> str:
    """Like `plain_digits`, but also reads AZERTY's unshifted keys. Only for input that must be digits.

    Symbols such as & and é are converted only if the whole text consists of them, so that “-3” does not
    become 63.
    """
    if all(letter in UNSHIFTED for letter in text.replace(" ", "")):
        return "".join(UNSHIFTED.get(letter, letter) for letter in text)
    return plain_digits(text)
