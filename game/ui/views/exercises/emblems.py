"""The icons and colours of the kinds of puzzle, and the week of a streak."""

from typing import NamedTuple

from game.app.exercise.puzzles import Streak
from game.career.puzzles.themes import Theme
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas

WEEK_HEIGHT = 50


class Emblem(NamedTuple):
    """An icon and its colour."""

    icon: str
    colour: theme.Colour


LEVEL = Emblem("puzzle", (176, 140, 255))
DAILY = Emblem("calendar-check", theme.WARNING)
PRACTICE = Emblem("target", theme.GOOD)
RUSH = Emblem("zap", theme.DOUBT)
THEMES = {
    Theme.GAIN: Emblem("target", theme.ACCENT),
    Theme.SAVE: Emblem("shield", theme.SKY),
    Theme.SIXTH: Emblem("crown", theme.DOUBT),
    Theme.FORK: Emblem("git-branch", theme.DANGER),
    Theme.DRIVE: Emblem("chevrons-right", theme.WARNING),
    Theme.BROADSIDE: Emblem("chevrons-up", theme.GOOD),
    Theme.COUNTER: Emblem("swords", theme.DANGER),
    Theme.QUIET: Emblem("brain", theme.SKY),
    Theme.ONCE: Emblem("target", theme.ACCENT),
    Theme.SHORT: Emblem("lock", theme.SKY),
    Theme.CORNER: Emblem("maximize", theme.DOUBT),
    Theme.OPEN: Emblem("crosshair", theme.DANGER),
    Theme.BLOCK: Emblem("shield", theme.WARNING),
    Theme.WALL: Emblem("grid-3x3", theme.GOOD),
    Theme.ESCAPE: Emblem("footprints", theme.DANGER),
    Theme.LONG: Emblem("route", theme.SKY),
}


def paint_week(canvas: Canvas, box: Box, streak: Streak) -> None:
    """Paint the last seven days, with a flame on those whose puzzle is solved."""
    columns = box.columns(len(streak.week), gap=0)
    for (initial, solved), column in zip(streak.week, columns, strict=True):
        (disc, name), today = column.cut_top(30, gap=3), column is columns[-1]
        face = DAILY.colour if solved else theme.CHOSEN
        canvas.picture_at(shapes.disc, disc.centre, 30, tint=face)
        if solved:
            canvas.icon("flame", disc.centre, 17, theme.INK)
        elif today:
            canvas.picture_at(shapes.ring, disc.centre, 30, 0.07, tint=DAILY.colour)
        canvas.text(initial, name, theme.CAPTION, theme.TEXT if today else theme.MUTED, "centre")
