"""The list of a game's moves, between its players' cards."""

from collections.abc import Callable
from typing import NamedTuple

from pyglet.math import Vec2

from game import words
from game.career.opponents.character import Mood
from game.coach.hints import HintStep
from game.records import Node, Record
from game.rules import Side
from game.session import clock, descriptions
from game.session.seats import lone_player, seats_of
from game.ui.art import shapes, theme
from game.ui.boards.base import Board
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.controls import Controls
from game.ui.widgets.move_list import MoveList
from game.ui.widgets.portrait import colour_of, paint_face

_CARD_HEIGHT, _OPPONENT_HEIGHT, _REMARK_HEIGHT = 84, 120, 62


class CardContent(NamedTuple):
    """What a player's card shows, besides what the record and the board give."""

    clock: str = ""
    note: str = ""
    """Written under the name, in place of the side's exits or score."""
    urgent: bool = False
    """Whether the clock is nearly out."""
    rating: int | None = None
    """A person's rating. A computer's is read from the record."""
    mood: Mood = Mood.CALM
    mood_age: float = float("inf")
    remark: str | None = None
    """The text of the speech bubble. With None, the card has no room for one."""
    motto: str = ""
    """The character's motto, shown in that room between remarks."""
    name: str = ""
    """Shown in place of the name in the record."""

    def timed(self, seconds: float) -> "CardContent":
        """Return the card with a clock."""
        return self._replace(clock=clock.shown(seconds), urgent=seconds < clock.LOW)


class GamePanel:
    """Two players' cards and the move list. A person's card goes below a computer's."""

    def __init__(self, record: Record, board: Board, card: Callable[[Side], CardContent]) -> None:
        self.moves = MoveList()
        self.record = record
        self.board = board
        self._card = card

    def scroll(self, rows: float) -> None:
        """Scroll the move list."""
        self.moves.scroller.scroll(2 * rows)

    def paint(
        self,
        controls: Controls,
        column: Box,
        current: Node,
        active: Side | None,
        choose: Callable[[Node], None],
    ) -> None:
        """Paint the panel with the `current` move marked. A clicked move is passed to `choose`."""
        person = lone_player(seats_of(self.record))
        near = Side(self.board.turned) if person is None else person
        height = _CARD_HEIGHT if person is None else _OPPONENT_HEIGHT
        height += 0 if self._card(near.other).remark is None else _REMARK_HEIGHT
        far_box, column = column.cut_top(height)
        near_box, column = column.cut_bottom(_CARD_HEIGHT)
        self._paint_card(controls.canvas, far_box, near.other, active)
        self._paint_card(controls.canvas, near_box, near, active)
        self.moves.paint(controls, column, self.record, current, choose)

    def _paint_card(self, canvas: Canvas, box: Box, side: Side, active: Side | None) -> None:
        """Paint a player's face or piece, name, standing and clock."""
        seat, card = seats_of(self.record)[side], self._card(side)
        canvas.card(box, gradient=colour_of(seat) if seat.computer else None)
        if side == active:
            canvas.outline(box, theme.ACCENT, theme.CARD_RADIUS)
        if card.remark is not None:
            bubble, box = box.cut_bottom(_REMARK_HEIGHT, gap=0)
            if card.remark:
                paint_remark(canvas, bubble.inset(12, 0).cut_top(50)[0], card.remark)
            else:
                canvas.paragraph(card.motto, bubble.inset(16, 0), theme.SMALL, align="centre")
        avatar, text = box.inset(10).cut_left(box.height - 20, gap=8)
        name, below = Box.around(text.centre, text.width, 54).cut_top(30, gap=2)
        if seat.computer:
            paint_face(canvas, avatar, seat, card.mood, card.mood_age)
            piece, below = below.cut_left(16, gap=6)
            self.board.paint_piece(canvas, piece.centre, 16, side)
        else:
            self.board.paint_piece(canvas, avatar.centre, 48, side)
        if card.clock:
            place, name = name.cut_right(72, gap=4)
            _paint_clock(canvas, place, card, running=side == active)
        rating = seat.strength(self.record.game) if seat.ours else card.rating
        _paint_name(canvas, name, card.name or descriptions.player_name(self.record, side), rating)
        standing = card.note or words.standing(self.board.node.position, side)
        canvas.text(standing, below, theme.SMALL, theme.MUTED)


def paint_remark(canvas: Canvas, box: Box, text: str, *, beside: bool = False) -> None:
    """Paint a speech bubble, under its speaker or beside it."""
    tail = Vec2(box.left + 2, box.centre.y) if beside else Vec2(box.left + 48, box.top + 2)
    canvas.picture_at(shapes.rounded, tail, 14, 2, tint=theme.TEXT, angle=45)
    canvas.panel(box, theme.TEXT, radius=11)
    leading, width = theme.BODY.size * theme.LEADING, box.width - 16
    lines = canvas.wrap(text, width, theme.BODY, most=int(box.height / leading))
    place = Box.around(box.centre, width, leading * len(lines))
    canvas.paragraph(text, place, colour=theme.BACKGROUND, align="centre")


def _paint_name(canvas: Canvas, box: Box, name: str, rating: int | None) -> None:
    """Paint a name as large as fits, and the rating after it if there is room."""
    extra = canvas.text_width(str(rating), theme.SMALL) + 8 if rating else 0
    fonts = (
        f for f in (theme.HEADING, theme.STRONG) if canvas.text_width(name, f) + extra < box.width
    )
    font = next(fonts, None)
    canvas.text(name, box, font or theme.STRONG)
    if font and rating:
        rest = box.cut_left(canvas.text_width(name, font), gap=6)[1]
        canvas.text(str(rating), rest._replace(top=rest.top + 2), theme.SMALL, theme.MUTED)


def _paint_clock(canvas: Canvas, box: Box, card: CardContent, *, running: bool) -> None:
    """Paint a clock, lit while it is that side's turn."""
    lit = theme.DANGER if card.urgent else theme.ACCENT
    canvas.panel(box, lit if running else theme.BUTTON, radius=9)
    canvas.text(card.clock, box, theme.STRONG, theme.INK if running else theme.TEXT, "centre")


def paint_hint(canvas: Canvas, column: Box, hint: HintStep) -> Box:
    """Paint a hint's step at the foot of a column, and return the rest of the column."""
    lines = len(canvas.wrap(hint.text, column.width - 28, theme.BODY, most=7))
    card, column = column.cut_bottom(lines * theme.BODY.size * theme.LEADING + 52)
    canvas.card(card, gradient=theme.GOOD)
    header, body = card.inset(14, 12).cut_top(22, gap=5)
    icon, title = header.cut_left(18, gap=8)
    canvas.icon("lightbulb", icon.centre, icon.width, theme.GOOD)
    canvas.text(hint.title, title, theme.LABEL, theme.GOOD)
    canvas.paragraph(hint.text, body, colour=theme.TEXT)
    return column
