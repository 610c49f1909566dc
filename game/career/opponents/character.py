"""The ladder's characters, their moods and their reactions."""

from enum import Enum, auto
from typing import NamedTuple


class Character(NamedTuple):
    """An opponent. Its place on the ladder sets its strength and its style."""

    name: str
    """The same in every language, since records and progress keep it."""
    motto: str
    """A sentence on how it plays."""
    greeting: str


class Mood(Enum):
    """What a face shows."""

    CALM = auto()
    THINKING = auto()
    SMUG = auto()
    WORRIED = auto()
    SHOCKED = auto()
    BEATEN = auto()
    DELIGHTED = auto()


class Reaction(NamedTuple):
    """A mood and some possible remarks, in answer to something that has just happened."""

    mood: Mood
    remarks: tuple[str, ...]
    urgent: bool = False
    """Whether it deserves a remark even soon after another."""
