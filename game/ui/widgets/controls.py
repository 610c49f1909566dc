"""The clickable areas of the current frame, and the pointer's state over them."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pyglet.math import Vec2

from game.ui.render.box import Box
from game.ui.render.canvas import Canvas

Callback = Callable[[], object]


class TextInput(Protocol):
    """A field that text is typed in."""

    def focus(self, controls: "Controls") -> None:
        """Take the keyboard's focus."""

    def typed(self, text: str) -> None:
        """Insert typed characters."""

    def moved(self, motion: int, *, select: bool) -> None:
        """Handle one of pyglet's text motions."""

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        """Handle a key, and say whether the field used it."""


class Control(NamedTuple):
    """A clickable area."""

    name: str
    box: Box
    click: Callback | None = None
    drag: Callable[[Vec2], None] | None = None
    """Called on the press, then on each move until the release."""
    on_enter: Callback | None = None
    """What Enter and Space do, on a control that is for the keyboard alone."""
    group: str = ""
    """Tab stops once in a group, and the arrows move within it."""
    preferred: bool = False
    """Where Tab stops in a group. Outside one, what Enter does before anything has the focus."""
    shortcut: str = ""
    """A letter, since digits and signs move between QWERTY and AZERTY."""
    field: TextInput | None = None
    wheel: Callable[[float], None] | None = None
    """Called with wheel movements over the area. Such a control takes no clicks."""


class Controls:
    """The controls of one screen, and the canvas that they paint on."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.pointer: Vec2 | None = None
        self.all: list[Control] = []
        self.enabled = True
        """False while painting what lies behind a dialog."""
        self.typing: TextInput | None = None
        """The field that has the keyboard."""
        self._held: Control | None = None

    def add(self, control: Control) -> float:
        """Register a control, and return how much to lighten it for the pointer."""
        if not self.enabled:
            return 0
        self.all.append(control)
        if not control.box.holds(self.pointer):
            return 0
        return 0.04 if self._held and self._held[:2] == control[:2] else 0.1

    def at(self, point: Vec2 | None) -> Control | None:
        """Return the topmost control under a point."""
        under = (control for control in reversed(self.all) if control.box.holds(point))
        return next((control for control in under if not (control.on_enter or control.wheel)), None)

    def scroll(self, rows: float) -> bool:
        """Scroll the list under the pointer, or else the first, and say whether there is one."""
        wheels = [(c.box.holds(self.pointer), c.wheel) for c in self.all if c.wheel]
        if wheels:
            max(wheels, key=lambda wheel: wheel[0])[1](rows)
        return bool(wheels)

    def press(self, point: Vec2) -> bool:
        """Handle a press, and say whether a control was there."""
        self._held, self.typing = self.at(point), None
        self.move(point)
        return self._held is not None

    def move(self, point: Vec2) -> None:
        """Follow the pointer."""
        self.pointer = point
        if self._held and self._held.drag:
            self._held.drag(point)

    def release(self, point: Vec2) -> None:
        """Click the control that was pressed, if it is still under the pointer."""
        held, self._held = self._held, None
        control = self.at(point)
        if held and control and control.click and control[:2] == held[:2]:
            control.click()
