"""What can be chosen before a game starts. Commands, the protocol and menus derive from it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

_FILLER = re.compile(r"\b(the|le|la|daisy|marguerite|layout|variant|variante|notation)\b|daisy")


def plain(text: str) -> str:
    """Reduce a name for matching: drop case, accents, punctuation and words such as `the`."""
    text = unicodedata.normalize("NFKD", text).lower().replace("_", " ")
    return re.sub(r"[^a-z0-9]", "", _FILLER.sub("", text))


@dataclass(frozen=True)
class Option:
    """One of a game's options. No two games give theirs the same name."""

    name: str
    choices: tuple[str, ...]
    default: str
    respell: Callable[[str], str] = str.strip
    """Turns a value as people write it into the spelling of a choice."""

    @property
    def numeric(self) -> bool:
        """Whether the choices are a run of whole numbers."""
        return all(map(str.isdecimal, self.choices))

    @property
    def summary(self) -> str:
        """The choices, for a message."""
        return f"{self.choices[0]}–{self.choices[-1]}" if self.numeric else ", ".join(self.choices)

    def read(self, text: str) -> str | None:
        """Recognise a choice, however it is spelled."""
        return choice if (choice := self.respell(text)) in self.choices else None
