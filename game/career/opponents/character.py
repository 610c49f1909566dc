"""What a character is, how one can feel, and what one may say."""

from enum import Enum, auto
from typing import NamedTuple


class Character(NamedTuple):
    """An opponent. Its place in the cast gives it the strength and the style of that rung."""

    name: str
    """The same in every language, since records and progress keep it."""
    motto: str
    """How it plays."""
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
    """Something that has just happened, and the ways to remark on it."""

    mood: Mood
    remarks: tuple[str, ...]
    urgent: bool = False
    """Whether it is worth a word even just after another."""
