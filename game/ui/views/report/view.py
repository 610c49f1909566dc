"""The screen of the report on a player."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from arcade import key

from game import words
from game.app import routes
from game.app.background import Subject
from game.app.report import (
    ChooseGame,
    ChooseMotif,
    ChooseSide,
    Command,
    ReportController,
    ReportState,
    TakeName,
)
from game.coach import report_words
from game.coach.practice import Due
from game.coach.report import Example, MotifCost, PlayerReport
from game.i18n import _
from game.records import RecordError
from game.rules import Side
from game.storage.library import LibraryError
from game.ui.art import theme
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.report import rows
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button, segments, tooltip
from game.ui.widgets.controls import Callback, Control
from game.ui.widgets.overlays import Glossary
from game.ui.widgets.scroller import BAR_WIDTH, Scroller
from game.words import printable

_WIDEST = 1300
_GAP = 14
_TITLE_HEIGHT = 48
_MOST_CANDIDATES = 8
_ROW_HEIGHTS = {
    "motifs": rows.MOTIF_HEIGHT,
    "examples": rows.EXAMPLE_HEIGHT,
    "openings": rows.SCORE_HEIGHT,
    "opponents": rows.SCORE_HEIGHT,
}


class _Row(NamedTuple):
    """A list's row that is in view."""

    box: Box
    scroller: Scroller
    number: int
    last: bool


class ReportView(Screen):
    """The motifs on the left, and the scores on the right."""

    def __init__(
        self, services: Services, navigator: Navigator, route: routes.Report, back: Back
    ) -> None:
        super().__init__(services, navigator)
        self.controller = ReportController(services.profile, services.profile.library, route)
        self._back, self._come_back = back, partial(navigator.go, self)
        self._scrollers = {name: Scroller(height) for name, height in _ROW_HEIGHTS.items()}
        self._rows: list[_Row] = []
        self._reviewing = False

    @property
    def review_subject(self) -> Subject | None:
        return self.controller.subject

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        self.controller.resume()

    def tick(self, seconds: float) -> bool:
        was, self._reviewing = self._reviewing, self.services.background_reviews.working
        changed = self.controller.tick(self.services.time) or was != self._reviewing
        return changed or self.controller.loading

    def escape(self) -> None:
        if self.controller.state().motif:
            self._send(ChooseMotif())
        else:
            self._back()

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        """Scroll before an arrow moves the focus, which Down never takes out of a list."""
        focused = self.focus.control_in(self.controls.all)
        if focused and symbol in (key.UP, key.DOWN):
            for row in self._rows:
                if row.box.holds(focused.box.centre):
                    if row.last and symbol == key.DOWN:
                        return True
                    row.scroller.reveal(row.number + (1 if symbol == key.DOWN else -1))
            self.compose()
        return False

    def paint(self, canvas: Canvas) -> None:
        state, bounds = self.controller.state(), canvas.bounds.inset(theme.MARGIN, 22)
        page = Box.around(bounds.centre, min(bounds.width, _WIDEST), bounds.height)
        header, page = page.cut_top(46, gap=22)
        self._rows = []
        if state.report:
            right, left = page.cut_right(max(406, 0.37 * page.width), _GAP)
            if state.due:
                banner, left = left.cut_top(112, _GAP)
                self._paint_practice(banner, state.due, state.game)
            elif state.may_take_name:
                banner, left = left.cut_top(66, _GAP)
                self._paint_name_offer(banner)
            if state.motif:
                self._paint_examples(left, state.motif)
            else:
                self._paint_motifs(left, state, state.report)
            self._paint_scores(right, state, state.report)
        elif state.message:
            self._paint_message(page, state)
        self._paint_header(header, state)

    def _paint_header(self, box: Box, state: ReportState) -> None:
        """Paint the way back, the title, and the choices of game and side."""
        canvas, controls = self.controls.canvas, self.controls
        back, rest = box.cut_left(box.height, gap=16)
        button(controls, back, Button(_("Back"), self.escape, icon="arrow-left"))
        if state.report:
            about, rest = rest.cut_right(box.height, gap=8)
            side_box, rest = rest.cut_right(256, gap=8)
            if len(state.games) > 1:
                game_box, rest = rest.cut_right(170, gap=8)
                games = {game: words.of(game).name() for game in state.games}
                segments(controls, game_box, games, state.game, lambda g: self._send(ChooseGame(g)))
            sides: dict[Side | None, str] = {None: _("Both sides")}
            sides |= {side: words.side_name(state.game, side) for side in Side}
            segments(controls, side_box, sides, state.side, lambda s: self._send(ChooseSide(s)))
            button(controls, about, Button(_("How to read this"), self._explain, icon="info"))
        title, caption = rest.cut_top(27, gap=0)
        canvas.text(state.title, title if state.coverage else rest, theme.HEADING)
        coming = _("{coverage}, the rest on their way").format(coverage=state.coverage)
        text = coming if state.unreviewed and self._reviewing else state.coverage
        canvas.text(text, caption, theme.SMALL, theme.MUTED)

    def _paint_practice(self, box: Box, due: Due, game: str) -> None:
        """Paint what is due, and the button that practises it."""
        canvas = self.controls.canvas
        canvas.card(box, gradient=theme.ACCENT)
        place, text = box.inset(24, 25).cut_right(184, gap=12)
        title, detail = text.cut_top(36, gap=2)
        fits = canvas.text_width(due.title, theme.TITLE) < title.width - 2
        canvas.text(due.title, title, theme.TITLE if fits else theme.HEADING)
        canvas.paragraph(due.detail, detail._replace(height=44))
        practise = self._opener(routes.Practice(game)) if due.total else None
        button(
            self.controls, place, Button(_("Practise"), practise, True, "target", captioned=True)
        )

    def _paint_name_offer(self, box: Box) -> None:
        """Offer to count these games as the player's own."""
        self.controls.canvas.card(box)
        place, text = box.inset(22, 12).cut_right(124, gap=10)
        offer = _("Your games? Then practise your mistakes.")
        self.controls.canvas.text(offer, text, theme.BODY, theme.MUTED)
        button(self.controls, place, Button(_("This is me"), partial(self._send, TakeName())))

    def _paint_motifs(self, box: Box, state: ReportState, report: PlayerReport) -> None:
        """Paint the motifs, the costliest first. A click on one lists its games."""
        canvas, controls = self.controls.canvas, self.controls
        title = _("What costs you most") if state.own else _("What costs most")
        inside = self._paint_card(box, title)
        if not report.motifs:
            text = report_words.no_motifs(report.reviewed, state.unreviewed)
            canvas.paragraph(text, Box.around(inside.centre, 380, 110), align="centre")
        for index, row in self._list("motifs", inside, len(report.motifs)):
            motif = report.motifs[index]
            games = partial(self._send, ChooseMotif(motif.motif))
            rows.paint_highlight(controls, Control(motif.label, row, games, group="motifs"))
            place = rows.paint_motif(canvas, row.inset(6), motif, report.motifs[0].cost)
            tooltip(controls, row._replace(width=place.left - row.left), _("See these games"))
            lesson = self._opener(routes.MotifLesson(motif.game, motif.motif))
            learn = Button(_("Learn"), lesson, icon="graduation-cap", captioned=True, group="learn")
            button(controls, place, learn)

    def _paint_examples(self, box: Box, motif: MotifCost) -> None:
        """Paint the games in which a motif came up. A click on one opens it at that move."""
        canvas, controls = self.controls.canvas, self.controls
        canvas.card(box)
        heading, inside = box.inset(14, 8).cut_top(62, gap=4)
        close, heading = heading.cut_left(theme.BUTTON_HEIGHT, gap=14)
        above, below = heading.inset(0, 8).cut_top(25, gap=0)
        back = Button(_("All the mistakes"), self.escape, icon="chevron-left")
        button(controls, Box.around(close.centre, close.width, close.width), back)
        canvas.text(motif.label, above, theme.STRONG)
        canvas.text(report_words.frequency(motif), below, theme.SMALL, theme.MUTED)
        inside = inside._replace(width=inside.width + 12)
        for index, row in self._list("examples", inside, len(motif.games)):
            show = partial(self._show, motif.games[index])
            rows.paint_highlight(controls, Control(f"game {index}", row, show, group="motifs"))
            rows.paint_example(canvas, row.inset(6, 4), motif.games[index])

    def _paint_scores(self, box: Box, state: ReportState, report: PlayerReport) -> None:
        """Paint the score by side, by opening and by opponent."""
        controls, sides = self.controls, list(Side) if state.side is None else [state.side]
        card, box = box.cut_top(_TITLE_HEIGHT + len(sides) * rows.SCORE_HEIGHT + 12, _GAP)
        inside = self._paint_card(card, _("Score")).cut_right(BAR_WIDTH, gap=0)[1]
        if unknown := report.first.unknown + report.second.unknown:
            text = _("{count} without a result").format(count=unknown)
            corner = card.inset(26, 0).cut_top(_TITLE_HEIGHT)[0]
            controls.canvas.text(text, corner, theme.CAPTION, theme.MUTED, "right")
        for side in sides:
            row, inside = inside.cut_top(rows.SCORE_HEIGHT, gap=0)
            control = Control(report_words.side_title(state.game, side), row)
            rows.paint_score(controls, control, report.second if side else report.first)

        upper, lower = box.cut_top((box.height - _GAP) / 2, _GAP)
        inside = self._paint_card(upper, _("Your openings") if state.own else _("Openings"))
        starts = {opening.start for opening in report.openings}
        for index, row in self._list("openings", inside, len(report.openings)):
            opening = report.openings[index]
            query = self.controller.games_of(opening)
            games = partial(self.navigator.open_library, query, self._come_back)
            control = Control(opening.moves, row, games, group="openings")
            rows.paint_score(controls, control, opening, opening.start if len(starts) > 1 else "")

        inside = self._paint_card(lower, _("Against"))
        for index, row in self._list("opponents", inside, len(report.opponents)):
            other = report.opponents[index]
            theirs = self._opener(routes.Report(state.game, other.search or ""))
            click = theirs if other.search is not None else self.services.repaint
            rows.paint_score(controls, Control(other.name, row, click, group="opponents"), other)

    def _paint_message(self, box: Box, state: ReportState) -> None:
        """Say why there is no report. Offer the players that may be meant, or else the library."""
        canvas, navigator = self.controls.canvas, self.navigator
        names, open_here = state.candidates, partial(navigator.open, back=self._back)
        options = [
            Button(printable(name), partial(open_here, routes.Report(state.game, name)))
            for name in names[:_MOST_CANDIDATES]
        ] or [Button(_("Library"), partial(navigator.open_library, None, self._come_back))]
        height = len(canvas.wrap(state.message, 460, theme.LEAD, most=5)) * 26
        middle = Box.around(box.centre, 460, 90 + height + 50 * len(options))
        picture, middle = middle.cut_top(56)
        text, middle = middle.cut_top(height, gap=20)
        canvas.icon("users" if names else "trending-up", picture.centre, 44, theme.TILE_LIT)
        canvas.paragraph(state.message, text, theme.LEAD, align="centre")
        for option in options:
            row, middle = middle.cut_top(theme.BUTTON_HEIGHT, gap=8)
            button(self.controls, row.inset(70, 0), option)

    def _paint_card(self, box: Box, title: str) -> Box:
        """Paint a card with a title, and return the room for its rows and their scroll bar."""
        self.controls.canvas.card(box)
        heading, rest = box.cut_top(_TITLE_HEIGHT, gap=0)
        self.controls.canvas.text(title, heading.inset(22, 0), theme.HEADING)
        return Box(rest.left + 14, rest.top, rest.width - 16, rest.height - 8)

    def _list(self, name: str, box: Box, count: int) -> Iterator[tuple[int, Box]]:
        """Yield the rows of a list that are in view, and note them for the arrow keys."""
        scroller = self._scrollers[name]
        for index, row in scroller.rows(self.controls, box, count):
            self._rows.append(_Row(row, scroller, index, last=index == count - 1))
            yield index, row

    def _opener(self, route: routes.Route) -> Callback:
        """Return what opens a screen that comes back to this one."""
        return partial(self.navigator.open, route, self._come_back)

    def _send(self, command: Command) -> None:
        """Pass a choice on, and show the top of each list that it changes."""
        self.controller.handle(command)
        for name in ["examples"] if isinstance(command, ChooseMotif) else self._scrollers:
            self._scrollers[name].first = 0

    def _show(self, example: Example) -> None:
        """Open a game's review at an example's move."""
        try:
            record, node = self.controller.example(example)
        except (RecordError, LibraryError) as error:
            self.say(str(error), seconds=theme.NOTICE)
        else:
            self.navigator.open_review(record, self._come_back, node)

    def _explain(self) -> None:
        """Say how the figures are made."""
        self.dialog = Glossary(_("How to read this"), report_words.rules())
