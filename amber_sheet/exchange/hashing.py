import hashlib


def token(*parts: object) -> str:
    """Return a short, stable hash of plain values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
