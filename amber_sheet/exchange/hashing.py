import hashlib


def token(*parts: object) -> str:
    """A short, stable hash of plain values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
