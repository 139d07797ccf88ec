"""The keys of a file, and what each holds."""

from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field

from amber_sheet.rules.model.campaign import Clock, HouseRules, Move, Name, Waiver
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.exchange_history import Copy, Receipt
from amber_sheet.rules.model.field_types import EMPTY, Text, TextByText, Texts, as_word
from amber_sheet.rules.model.lines import Entry, LogLine
from amber_sheet.rules.model.records import RECORD_KINDS
from amber_sheet.rules.model.values import Value


def _tidy_kind(line: Any) -> Any:
    return line | {"kind": as_word(line["kind"])} if isinstance(line, dict) and "kind" in line else line


LISTS: dict[str, Any] = {
    **{f"{name}s": kind for name, kind in RECORD_KINDS.items()},
    "moves": Move,
    "features": OwnFeature,
    "waivers": Waiver,
    "names": Name,
    "receipts": Receipt,
    "ledger": Entry,
    "log": Annotated[LogLine, Field(discriminator="kind"), BeforeValidator(_tidy_kind)],
}


class FileHead(Value):
    id: Text = ""
    name: Text = ""
    notes: Text = ""
    mc_notes: Text = ""
    mc_moves: Texts = ()
    house_rules: HouseRules = Field(default_factory=HouseRules)
    session: Clock = Field(default_factory=Clock)
    player_copy: Copy | None = None
    struck: TextByText = EMPTY
    states: Texts = ()
    digest: Text = ""


def keys_under(path: str) -> set[str]:
    """The keys that the format defines at a path such as "characters.advances". "" is the top."""
    if not path:
        return {*FileHead.model_fields, *LISTS}
    key, *fields = path.split(".")
    kinds = _kinds_in(LISTS[key] if key in LISTS else FileHead.model_fields[key].annotation)
    for field in fields:
        shapes = (kind.model_fields[field].annotation for kind in kinds if field in kind.model_fields)
        kinds = [inner for shape in shapes for inner in _kinds_in(shape)]
    return {info.alias or name for kind in kinds for name, info in kind.model_fields.items()}


def _kinds_in(shape: Any) -> list[type[Value]]:
    if isinstance(shape, type) and issubclass(shape, Value):
        return [shape]
    return [kind for inner in get_args(shape) for kind in _kinds_in(inner)]


# The last key: a hash of all before it, which shows whether the file has been retyped since it was saved.
DIGEST_KEY = b',\n  "digest": '
DIGEST_LENGTH = 12
