"""What the puzzles' screens share: the themes' emblems, the rating, and the week of a streak."""

from datetime import date, timedelta
from typing import NamedTuple

from game.career.puzzles.themes import Theme
from game.i18n import _, ngettext
from game.storage.puzzles import PuzzleStats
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


def streak_text(book: PuzzleStats, today: date) -> str:
    """Say how long the streak is."""
    if streak := book.streak(today):
        return ngettext("{count} day in a row", "{count} days in a row", streak)
    return _("Start a streak today")


def paint_week(canvas: Canvas, box: Box, book: PuzzleStats, today: date) -> None:
    """Paint the last seven days, with a flame on those whose puzzle is solved."""
    initials, done = _("M T W T F S S").split(), book.days()
    for ago, column in zip(range(6, -1, -1), box.columns(7, gap=0), strict=True):
        day = today - timedelta(ago)
        disc, name = column.cut_top(30, gap=3)
        face = DAILY.colour if day in done else theme.CHOSEN
        canvas.picture_at(shapes.disc, disc.centre, 30, tint=face)
        if day in done:
            canvas.icon("flame", disc.centre, 17, theme.INK)
        elif not ago:
            canvas.picture_at(shapes.ring, disc.centre, 30, 0.07, tint=DAILY.colour)
        ink = theme.MUTED if ago else theme.TEXT
        canvas.text(initials[day.weekday()], name, theme.CAPTION, ink, "centre")
