"""The label of an account that is marked as a program. No name can have its space or brackets."""

LABEL = " [program]"


def labelled(name: str, program: bool) -> str:
    return name + LABEL if program else name


def label_data(program: bool) -> dict[str, bool]:
    """The label as a field of a JSON object. A person's has none."""
    return {"program": True} if program else {}
