"""The parts that every controller's state is made of."""

from typing import Literal

from msgspec import Struct

Place = Literal["main", "bar", "menu"]
"""How prominent a tool is: a big button, an icon, or a line behind **More**."""


class Confirmation(Struct, frozen=True):
    """What a view asks before it sends a command. The safe answer is `no`."""

    title: str
    text: str
    yes: str
    no: str


class Tool(Struct, frozen=True):
    """Something that the player can do, which a view shows as a button."""

    name: str
    """Stable and in English. A view chooses an icon and a key by it."""
    label: str
    command: Struct | None
    """None while it cannot be used."""
    place: Place = "bar"
    confirm: Confirmation | None = None


class Question(Struct, frozen=True):
    """Something that waits for the player's answer. The last answer is the usual one."""

    title: str
    text: str
    answers: tuple[Tool, ...]


class Notice(Struct, frozen=True, tag="notice"):
    """An event: a message to show for a moment."""

    text: str
    tone: Literal["error", "warning", "info", "good"] = "error"
    important: bool = False
    """Whether it should stay for longer."""
