"""Digits as other keyboards type them."""

import unicodedata

# AZERTY's top row without Shift, French and Belgian.
UNSHIFTED = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))


def plain_digits(text: str) -> str:
    """Full-width and other scripts' digits become 0 to 9."""
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in unicodedata.normalize("NFKC", text))


def digits_meant(text: str) -> str:
    """For where nothing but digits makes sense. A mix is left alone, so that “-3” is never 63."""
    if all(letter in UNSHIFTED for letter in text.replace(" ", "")):
        return "".join(UNSHIFTED.get(letter, letter) for letter in text)
    return plain_digits(text)
