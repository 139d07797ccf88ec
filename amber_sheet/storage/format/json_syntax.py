"""Parsing a file as JSON, with one clear error that names the line."""

import json
import math
import re
import unicodedata
from typing import Any

from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MAX_DEPTH, MAX_KEYS, check_bulk
from amber_sheet.text.grammar import uncapital

ADVICE = {
    "Expecting ',' delimiter": "a comma is missing, or a closing quote, here or on the line before",
    "Expecting ':' delimiter": "a colon is missing after a key",
    "Expecting property name": "a key in double quotes should come next; look for a spare comma before it",
    "Illegal trailing comma": "there is a spare comma",
    "Expecting value": "a value should come next; look for a spare comma, or text without double quotes",
    "Invalid \\": "a backslash should be written as \\\\",
    "Extra data": "there is more text after the closing brace",
}
NOT_OURS = (
    "It is not an Amber Sheet file, which starts with “{”. It may be packed, as a .zip is: unpack it first."
)
STRAY_MARKS = {
    "“”„«»": "is a curly quote; only straight double quotes will do",
    "'\u2018’": "is a single quote; only straight double quotes will do",
    "/#": "starts a comment, which a file cannot have",
}
# A text that opens with a straight quote and is closed by a curly one.
CURLY_END = re.compile(r'"[^"\n]*([“”])\s*(?::|[,}\]]*[ \t\r]*$)', re.MULTILINE)
TOKENS = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]')
ODD_NUMBER = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|Infinity|\d{300}|\d[eE]\+?\d{3})')
HALF_A_LETTER = re.compile(r"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F]..))")


class _RepeatedKey(Exception):
    pass


def parse(content: bytes) -> Any:
    check_bulk(content)
    text = _decoded(content)
    if not text.strip():
        raise FileError("It is empty.")
    if "\\ud" in text or "\\uD" in text:
        for match in HALF_A_LETTER.finditer(text):
            if match[1]:
                raise FileError(f"Line {_line(text, match.start())}: “{match[0]}” is only half of a letter.")
    try:
        # Not strict, so that a tab or a line break can be typed inside a text.
        return json.loads(
            text, object_pairs_hook=_checked_group, parse_float=_finite, parse_constant=_finite, strict=False
        )
    except json.JSONDecodeError as error:
        raise FileError(_syntax_message(text, error)) from None
    except _RepeatedKey:
        raise FileError(_repeated_key_message(text)) from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        odd = next((match for match in ODD_NUMBER.finditer(text) if match[1]), None)
        line = _line(text, odd.start()) if odd else 1
        raise FileError(f"Line {line}: a number is too large, or is not a number at all.") from None


def too_deep() -> FileError:
    return FileError(f"It is nested more deeply than the limit of {MAX_DEPTH} levels.")


def check_depth(value: Any, depth: int = 0) -> None:
    """Raise FileError if nested too deeply. Only unknown keys need this: the schema limits the rest."""
    if isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise too_deep()
        for inner in value.values() if isinstance(value, dict) else value:
            check_depth(inner, depth + 1)


def _decoded(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        if not content.decode(error.encoding, "replace").lstrip("\ufeff\ufffd \t\r\n").startswith("{"):
            raise FileError(NOT_OURS) from None
        if error.end >= len(error.object) and error.reason.startswith(("unexpected end", "truncated")):
            raise FileError("It is cut off in the middle of a letter.") from None
        line = content.count(b"\n", 0, error.start) + 1
        raise FileError(f"Line {line}: the text is in an unknown encoding. Save the file as UTF-8.") from None
    return text.lstrip("\ufeff")


def _checked_group(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    group = dict(pairs)
    if len(group) != len(pairs):
        raise _RepeatedKey
    if len(group) > MAX_KEYS:
        raise FileError(f"It has more than the limit of {MAX_KEYS:,} keys in one group.")
    return group


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _stray_mark_message(text: str, position: int) -> str:
    """Explain a wrong quote, a comment or an invisible character. "" if the error is none of those."""
    if "{" not in text[:4000]:
        return ""
    mark = text[position : position + 1]
    advice = next((advice for marks, advice in STRAY_MARKS.items() if mark and mark in marks), "")
    if mark and not mark.isascii() and not mark.isprintable():
        advice = (
            f"is a {unicodedata.name(mark, 'hidden character').lower()}; delete it, or type a plain space"
        )
    # The text that it failed to close runs on to the next straight quote, just before the error.
    if not advice and (
        end := CURLY_END.search(text, max(0, text.rfind('"', 0, max(0, position - 1))), position)
    ):
        mark, position, advice = end[1], end.start(1), next(iter(STRAY_MARKS.values()))
    quoted = "//" if text.startswith("//", position) else mark
    return f"Line {_line(text, position)}: “{quoted}” (U+{ord(mark):04X}) {advice}." if advice else ""


def _syntax_message(text: str, error: json.JSONDecodeError) -> str:
    if stray := _stray_mark_message(text, error.pos):
        return stray
    if not text.lstrip().startswith(("{", "[")):
        return f"Line 1: {uncapital(NOT_OURS)}"
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        return f"Line {error.lineno}: the file is cut off, or a closing quote or bracket is missing."
    advice = next((advice for start, advice in ADVICE.items() if error.msg.startswith(start)), error.msg)
    if re.match(r"\+\d", text[error.pos : error.pos + 2]):
        advice = "a number with a plus sign needs double quotes around it"
    return f"Line {error.lineno}, column {error.colno}: {advice}."


def _repeated_key_message(text: str) -> str:
    groups: list[set[str]] = [set()]
    for match in TOKENS.finditer(text):
        if match[0] == "{":
            groups.append(set())
        elif match[0] == "}":
            groups.pop()
        elif match[2]:
            key = json.loads(match[1], strict=False)
            if key in groups[-1]:
                return f"Line {_line(text, match.start())}: the key “{key[:80]}” is given twice."
            groups[-1].add(key)
    return "A key is given twice."
