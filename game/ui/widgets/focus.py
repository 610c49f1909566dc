"""The keyboard's focus among the controls of a screen."""

from collections.abc import Sequence

from pyglet.math import Vec2

from game.ui.art import theme
from game.ui.render.canvas import Canvas
from game.ui.widgets.controls import Control

BOARD = "board"
"""The group of a board's cells. The arrows never leave it."""
LIST = "list"
"""The group of a list's rows. At its ends, the arrows scroll."""


class Focus:
    """Finds the focused control by name and place, since controls are remade each frame."""

    def __init__(self) -> None:
        self.shown = False
        """False until the keyboard is used, and again once the mouse is."""
        self._last: Control | None = None

    def control_in(self, controls: Sequence[Control]) -> Control | None:
        """Return the control that has the focus, or the nearest if that one has gone."""
        usable = _usable(controls)
        if not (self.shown and usable):
            return None
        if (last := self._last) is None:
            stops = _tab_stops(usable)
            leading = stops[0].group == BOARD
            self._last = stops[0] if leading else default(usable) or stops[0]
            return self._last
        return min(
            usable,
            key=lambda c: (
                c.group != last.group or (c.name != last.name and c.group != LIST),
                c.box.centre.distance(last.box.centre),
            ),
        )

    def put(self, control: Control | None) -> None:
        """Go to a control, or with None to where the focus starts."""
        self._last = control

    def tab(self, controls: Sequence[Control], step: int) -> None:
        """Go to the next stop, or with a negative step to the one before."""
        if current := self._current(controls):
            stops = _tab_stops(_usable(controls))
            here = next(
                i
                for i, c in enumerate(stops)
                if c is current or (c.group and c.group == current.group)
            )
            self._last = stops[(here + step) % len(stops)]

    def move(self, controls: Sequence[Control], direction: Vec2) -> bool:
        """Go to the nearest control in a direction. False means that a list should scroll."""
        if not (current := self._current(controls)):
            return True
        confined = current.group == BOARD or (current.group == LIST and bool(direction.y))

        def cost(control: Control) -> tuple[bool, float]:
            offset = control.box.centre - current.box.centre
            aside = offset.x * direction.y - offset.y * direction.x
            reach = abs(direction.y) * control.box.width + abs(direction.x) * control.box.height
            missed = abs(aside) if current.group == BOARD else max(0, abs(aside) - reach / 2)
            # The last term makes Up and Down undo each other on a hexagonal board.
            distance = offset.dot(direction) + 1.5 * missed + 0.01 * aside
            return bool(direction.x) and control.group != current.group, distance

        ahead = [
            control
            for control in _usable(controls)
            if (control.box.centre - current.box.centre).dot(direction) > 4
            and (control.group == current.group if confined else control.group != BOARD)
        ]
        self._last = min(ahead, key=cost, default=current)
        return bool(ahead) or not (current.group == LIST and direction.y)

    def _current(self, controls: Sequence[Control]) -> Control | None:
        """Return the control to move from. The first key only brings the focus into view."""
        current, self.shown = self.control_in(controls), True
        return current


def paint_focus(canvas: Canvas, control: Control) -> None:
    """Outline a control in dark and in white, so that it shows on any background."""
    radius = 0.4 * control.box.height if control.group == BOARD else theme.RADIUS
    canvas.outline(control.box.inset(-3), theme.HOLE, radius)
    canvas.outline(control.box.inset(-5), theme.WHITE, radius + 2)


def default(controls: Sequence[Control]) -> Control | None:
    """Return the main button."""
    return next((control for control in controls if control.preferred and not control.group), None)


def _usable(controls: Sequence[Control]) -> list[Control]:
    """Return the controls that the keyboard can activate."""
    return [control for control in controls if control.click or control.on_enter]


def _tab_stops(controls: Sequence[Control]) -> list[Control]:
    """Return where Tab stops, in the order painted."""
    stops: dict[object, Control] = {}
    for index, control in enumerate(controls):
        if control.preferred or (control.group or index) not in stops:
            stops[control.group or index] = control
    return list(stops.values())
