"""The table's own moves and features as players read them, with the secret names veiled.

A move is played as it is read, in the MC's file too. Rolls and hold are kept under its words, so the log then
needs no veiling, and a copy counts hold under the same name.
"""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar

from amber_sheet.rules.model.basic_moves import basic_moves
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.mention_syntax import MENTION
from amber_sheet.rules.model.secret_passages import without_passages
from amber_sheet.rules.model.vocabulary import BANDS
from amber_sheet.rules.sheets.secret_names import SecretNames, may_name_a_secret

Rule = TypeVar("Rule", Move, OwnFeature)


def as_read(c: Campaign, rule: Rule) -> Rule:
    words = _words_of(rule)
    if c.copy or not words:
        return rule
    if may_name_a_secret(c, " ".join(words.values())):
        names = SecretNames(c)
        words = {text: names.veiled(bare) for text, bare in words.items()}
    changed = {text: read for text, read in words.items() if read != text}
    return _reworded(rule, changed) if changed else rule


def names_a_secret(c: Campaign, rule: Move | OwnFeature) -> bool:
    words = sentences_of(rule)
    return not c.copy and may_name_a_secret(c, " ".join(words)) and any(map(SecretNames(c).typed_in, words))


def sentences_of(rule: Move | OwnFeature) -> list[str]:
    """The texts of a rule in which a name would be veiled."""
    return list(_words_of(rule).values())


def _words_of(rule: Move | OwnFeature) -> dict[str, str]:
    """Map each text that the MC wrote to its words. A rule has no links, so a mention is a typed name."""
    texts = (text for text in _texts_of(rule) if text and text not in _basic_texts())
    return {text: MENTION.sub(r"\1", without_passages(text)) for text in texts}


def _texts_of(rule: Move | OwnFeature) -> Iterator[str]:
    if isinstance(rule, Move):
        yield from (rule.name, rule.trigger, *rule.options, *(getattr(rule, band).text for band in BANDS))
    else:
        yield from (rule.label, rule.help, rule.ladder)


@cache
def _basic_texts() -> frozenset[str]:
    """These are the same at every table, so a veil in one would itself tell of a secret."""
    return frozenset(text for move in basic_moves() for text in _texts_of(move))


def _reworded(rule: Rule, words: dict[str, str]) -> Rule:
    def read(text: str) -> str:
        return words.get(text, text)

    if isinstance(rule, OwnFeature):
        return rule.but(label=read(rule.label), help=read(rule.help), ladder=read(rule.ladder))
    bands = {band: (outcome := getattr(rule, band)).but(text=read(outcome.text)) for band in BANDS}
    return rule.but(
        name=read(rule.name), trigger=read(rule.trigger), options=tuple(map(read, rule.options)), **bands
    )
