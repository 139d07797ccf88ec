"""The words by which a record can be found."""

from amber_sheet.rules.model.values import Value, declarations


def searched_text(value: Value) -> str:
    """All that its fields, and those of the values inside it, declare as searched."""
    texts: list[str] = []
    for part in value.parts():
        for field, said in declarations(type(part)).items():
            for item in part.items_of(field) if said.searched else ():
                texts += item.values() if isinstance(item, dict) else [item]
    return " · ".join(filter(None, texts))
