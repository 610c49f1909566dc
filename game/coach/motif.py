"""What a game supplies to name its kinds of mistake."""

from typing import NamedTuple


class Motif(NamedTuple):
    """A kind of mistake."""

    name: str
    """Stable and in English, such as `dead-end`. Files and JSON hold it."""
    label: str
    """Its name in a list, translated: "Walking into a dead end"."""
