"""The screen of a finished game's key moments. It draws a `StoryController`."""

from functools import partial
from typing import Any

from arcade import key
from pyglet.math import Vec2

from game.app.game.commands import MoveRequest, Shown
from game.app.interface import Notice, Tool
from game.app.line_player import Moved
from game.app.review.commands import Resume, Suspend
from game.app.routes import GoBack, Route
from game.app.story.controller import StoryController
from game.app.story.state import Judged, OpenStudy, Rematch, ShowMoment
from game.career.game_config import GameConfig
from game.i18n import _
from game.records import Record
from game.rules import Move, Side
from game.ui.art import shapes, theme
from game.ui.boards.advice import paint_advice
from game.ui.boards.base import Shading
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.board_screen import BoardScreen
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button, button_row, tooltip
from game.ui.widgets.cards import paint_label, paint_meter
from game.ui.widgets.controls import Control

TONES = {"bad": theme.DANGER, "good": theme.GOOD, "plain": theme.SKY}
_ICONS = {
    "try": "target",
    "retry": "rotate-ccw",
    "answer": "lightbulb",
    "explain": "undo-2",
    "watch": "play",
    "next": "arrow-right",
    "rematch": "repeat",
    "play": "play",
    "finish": "check",
    "lesson": "graduation-cap",
    "analyse": "microscope",
}
_HEADLINE = theme.Font(32, bold=True)
_FOOT = 40
SEARCH_WAIT = 0.008
"""The seconds of each frame spent on the engine's answers, until the first moment is known."""


def follow_route(screen: Screen, route: Route, record: Record, config: GameConfig | None) -> None:
    """Open a route from the screen of a finished game, and come back to that screen afterwards."""
    navigator, back = screen.navigator, partial(screen.navigator.go, screen)
    match route:
        case Rematch() if config:
            navigator.open_game(config.rematch())
        case OpenStudy(ply, review):
            opener = partial(navigator.open_review if review else navigator.open_replay, record)
            opener(back, record.end.path()[ply])
        case _:
            navigator.open(route, back)


class StoryView(BoardScreen):
    """The board, and beside it a card for the moment. `config` is the game to play again."""

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        controller: StoryController,
        back: Back,
        config: GameConfig | None,
    ) -> None:
        super().__init__(services, navigator, board_for(controller.node))
        self.controller, self.state = controller, controller.state()
        self._back, self._config = back, config
        self.board.turned = self.board.turnable and self.state.you == Side.SECOND

    @property
    def areas(self) -> tuple[Box, Box]:
        page = self._page.cut_top(46, gap=18)[1]
        column, stage = page.cut_right(min(480, 0.42 * page.width), gap=theme.MARGIN)
        return stage, column

    @property
    def board_area(self) -> Box:
        return self.areas[0].cut_bottom(_FOOT, gap=0)[1]

    @property
    def may_move(self) -> bool:
        return self.state.may_move and not self.dialog

    @property
    def shading(self) -> Shading:
        return Shading(self.state.cells, TONES[self.state.tone])

    def send(self, command: Any) -> None:
        """Give the controller a command, or the router a route."""
        if isinstance(command, GoBack):
            self._back()
        elif isinstance(command, Route):
            follow_route(self, command, self.controller.record, self._config)
        else:
            self.controller.handle(command)
            self.services.repaint(self._follow())

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        self.send(Resume())

    def suspend(self) -> None:
        self.controller.handle(Suspend())

    def moved(self, move: Move) -> None:
        self.send(MoveRequest(self.board.node.ply, move))

    def escape(self) -> None:
        if self.board.begun:
            self.board.take_back()
        elif self.state.phase in ("searching", "reading", "watching"):
            self._back()
        else:
            self.send(ShowMoment(self.state.index))

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        if step := {key.PAGEUP: -1, key.PAGEDOWN: 1}.get(symbol):
            self.send(ShowMoment(self.state.index + step))
        return bool(step)

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        if not self.board.busy:
            self.controller.handle(Shown())
        self.controller.tick(self.services.time, SEARCH_WAIT * (self.state.phase == "searching"))
        return self._follow() or changed

    def paint(self, canvas: Canvas) -> None:
        state, (stage, column) = self.state, self.areas
        self.paint_position(canvas)
        if state.arrow:
            colour = theme.PAWNS[self.board.node.position.side]
            paint_advice(canvas, self.board, state.arrow, colour)
        links, card = column.cut_bottom(_FOOT - 8, gap=8)
        self._paint_card(canvas, card)
        self._paint_links(canvas, links)
        if state.may_move:
            line = stage.cut_bottom(_FOOT)[0]
            canvas.text(self.board.how_to(), line, theme.BODY, theme.MUTED, "centre")
        else:
            self._paint_timeline(canvas, stage.cut_bottom(_FOOT)[0].inset(0.09 * stage.width, 0))
        place, title = self._page.cut_top(46)[0].cut_left(46, gap=18)
        leave = Button(_("Back"), self._back, icon="arrow-left")
        button(
            self.controls,
            place,
            self.home_button()._replace(icon="house") if self._config else leave,
        )
        paint_label(canvas, title, state.title, state.subtitle)

    @property
    def _page(self) -> Box:
        bounds = self.controls.canvas.bounds
        page = Box.around(bounds.centre, min(bounds.width, 1280), min(bounds.height, 860))
        return page.inset(theme.MARGIN, 22)

    def _paint_card(self, canvas: Canvas, box: Box) -> None:
        """Paint the moment's words over its buttons."""
        state = self.state
        canvas.card(box, gradient=theme.GOOD if state.phase == "answered" else None)
        main, *others = (self._button(tool) for tool in state.tools if tool.place != "menu")
        body = box.inset(30, 28)
        if others:
            row, body = body.cut_bottom(52, gap=20)
            button_row(self.controls, row, others)
        place, body = body.cut_bottom(theme.BIG_BUTTON_HEIGHT + 2, gap=22)
        button(self.controls, place, main)
        header, body = body.cut_top(26, gap=22)
        self._paint_tag(canvas, self._paint_dots(canvas, header))
        if state.note:
            body = _paint_note(canvas, body, state.note)
        lines = canvas.wrap(state.headline, body.width, _HEADLINE, most=3)
        font = _HEADLINE if lines[2:] == () else theme.TITLE
        for line in _balanced(canvas, state.headline, body.width, font):
            place, body = body.cut_top(1.25 * font.size, gap=0)
            canvas.text(line, place, font)
        body = body.cut_top(14, gap=0)[1]
        if state.phase == "searching":
            paint_meter(canvas, body.cut_top(6)[0], state.progress, theme.ACCENT)
        height = len(canvas.wrap(state.text, body.width, theme.LEAD, most=20)) * theme.LEAD.size
        font = theme.LEAD if height * theme.LEADING <= body.height else theme.BODY
        canvas.paragraph(state.text, body, font, theme.ENGRAVING)

    def _paint_tag(self, canvas: Canvas, box: Box) -> None:
        """Paint the turn and what it meant, on a tinted label."""
        if text := self.state.tag.upper():
            font, colour = theme.Font(12.5, bold=True), TONES[self.state.tone]
            label = box.cut_left(min(box.width, canvas.text_width(text, font) + 22))[0]
            canvas.panel(label, colour, radius=7, alpha=0.14)
            canvas.text(text, label, font, colour, "centre")

    def _paint_dots(self, canvas: Canvas, box: Box) -> Box:
        """Paint a dot for each of several moments at the right of a box, and return the rest."""
        markers = self.state.markers if self.state.markers[1:] else []
        dots, rest = box.cut_right(24 * len(markers), gap=4)
        for index, marker in enumerate(markers):
            place, dots = dots.cut_left(24, gap=0)
            chosen, name = index == self.state.index, _("Moment {number}").format(number=index + 1)
            show = partial(self.send, marker.command)
            light = self.controls.add(Control(name, place, show, group="dots", preferred=chosen))
            colour = theme.ACCENT if chosen else theme.mix(theme.CHOSEN, theme.WHITE, 3 * light)
            canvas.picture_at(shapes.disc, place.centre, 15, tint=colour)
        return rest

    def _paint_timeline(self, canvas: Canvas, box: Box) -> None:
        """Paint the game as a line, with each moment where it came."""
        canvas.panel(Box.around(box.centre, box.width, 4), theme.BUTTON, radius=2)
        for index, marker in sorted(
            enumerate(self.state.markers), key=lambda m: m[0] == self.state.index
        ):
            centre = Vec2(box.left + marker.share * box.width, box.centre.y)
            place, colour = Box.around(centre, 28, 28), theme.TILE_LIT
            show = partial(self.send, marker.command)
            self.controls.add(Control(marker.label, place, show, group="timeline"))
            if index == self.state.index:
                colour = TONES[marker.tone]
                canvas.picture_at(shapes.disc, centre, 28, tint=colour, alpha=0.25)
            canvas.picture_at(shapes.disc, centre, 18, tint=colour)
            tooltip(self.controls, place, marker.label)

    def _paint_links(self, canvas: Canvas, box: Box) -> None:
        """Paint the lesser tools as icons and words, up to the right of a box."""
        links = [self._button(tool) for tool in self.state.tools if tool.place == "menu"]
        widths = [canvas.text_width(link.label, theme.SMALL) + 40 for link in links]
        box = box.cut_right(sum(widths))[0]
        for link, width in zip(links, widths, strict=True):
            place, box = box.cut_left(width, gap=0)
            light = self.controls.add(Control(link.label, place, link.action))
            colour = theme.mix(theme.MUTED, theme.WHITE, 8 * light)
            icon, label = place.inset(6, 0).cut_left(18, gap=7)
            canvas.icon(str(link.icon), icon.centre, icon.width, colour)
            canvas.text(link.label, label, theme.SMALL, colour)

    def _button(self, tool: Tool) -> Button:
        """Return a tool's button."""

        def send() -> None:
            # Each of these takes the place of another, which a double click may still be on.
            pointer = self.controls.pointer
            if not (pointer and self.repeats_last_click(pointer)):
                self.send(tool.command)

        primary = tool.place == "main" and tool.name != "answer"
        action = send if tool.command else None
        return Button(tool.label, action, primary, _ICONS[tool.name], captioned=True)

    def _follow(self) -> bool:
        """Take the controller's state and events, and say whether the screen needs painting."""
        before, self.state = self.state, self.controller.state()
        for event in (events := self.controller.take_events()):
            match event:
                case Notice():
                    self.notify(event)
                case Judged(correct):
                    self.board.schedule_sound(Sound.SOLVED if correct else Sound.REFUSAL)
                case Moved(animated):
                    self.show_node(node := self.controller.node, animated=animated)
                    if animated and (outcome := node.position.outcome()):
                        self.board.animate_ending(outcome)
        self.has_cursor = self.state.may_move
        if (before.index, before.tools[0]) != (self.state.index, self.state.tools[0]):
            self.focus.put(None)  # The keyboard goes to the board, or else to the main button.
        return bool(events) or self.state != before


def _balanced(canvas: Canvas, text: str, width: float, font: theme.Font) -> tuple[str, ...]:
    """Wrap a headline at the least width that adds no line, so that no word is left alone."""
    lines = canvas.wrap(text, width, font, most=3)
    narrower = (canvas.wrap(text, share * width, font, most=4) for share in (0.6, 0.7, 0.8, 0.9))
    return next((each for each in narrower if len(each) == len(lines)), lines)


def _paint_note(canvas: Canvas, box: Box, text: str) -> Box:
    """Paint a note at the foot of a box, and return the rest."""
    lines = canvas.wrap(text, box.width - 66, theme.BODY, most=3)
    note, rest = box.cut_bottom(len(lines) * theme.BODY.size * theme.LEADING + 22, gap=8)
    canvas.panel(note, theme.BACKGROUND, radius=10, alpha=0.8)
    icon, words = note.inset(16, 11).cut_left(20, gap=14)
    canvas.icon("repeat", icon.centre, icon.width, theme.WARNING)
    canvas.paragraph(text, words)
    return rest
