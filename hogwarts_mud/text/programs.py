"""The label of an account that is marked as a program. No name can have its space or brackets."""

from hogwarts_mud.text.layout import head, text_width

LABEL, SHORT_LABEL = " [program]", "[p]"


def labelled(name: str, program: bool) -> str:
    return name + LABEL if program else name


def keeping_label(shown: str, columns: int) -> str:
    """Fits a labelled name by shortening its label, and then the name. Any other is unchanged."""
    if not shown.endswith(LABEL) or text_width(shown) <= columns:
        return shown
    return head(shown.removesuffix(LABEL), columns - len(SHORT_LABEL)) + SHORT_LABEL


def label_data(program: bool) -> dict[str, bool]:
    """The label as a field of a JSON object. A person's has none."""
    return {"program": True} if program else {}
