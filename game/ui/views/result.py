"""The screen that follows a game. It draws a `ResultController`, and replays the last move."""

from functools import partial

from arcade.easing import ease_out, ease_out_back
from pyglet.math import Vec2

from game.app.result import ResultController
from game.app.review.commands import Resume, Suspend
from game.app.routes import Route
from game.app.story.state import ShowStory
from game.career.local_game import LocalGame
from game.career.rating_update import RatingUpdate
from game.i18n import _
from game.rules import Side
from game.ui.art import theme
from game.ui.boards.base import Board
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import confetti, progress
from game.ui.views.board_screen import BoardScreen
from game.ui.views.screen import Screen
from game.ui.views.story import SEARCH_WAIT, TONES, follow_route
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.cards import paint_meter
from game.ui.widgets.controls import Control
from game.ui.widgets.game_panel import paint_remark
from game.ui.widgets.portrait import colour_of, paint_face, paint_stars
from game.ui.widgets.rating_graph import paint_history, rating_change

# In seconds from the screen's start.
_ENTRANCE = 0.5
_STAR = 0.45
_COUNT_FROM, _COUNT = 0.7, 0.9
_REPLAY = 0.9
_RECENT_RATINGS = 12


class ResultView(BoardScreen):
    """Says who won and why, with the final board still in view."""

    fades_in = False  # The board stays where it was.

    def __init__(
        self, services: Services, navigator: Navigator, local: LocalGame, board: Board
    ) -> None:
        super().__init__(services, navigator, board)
        self.local, self.record, self._end = local, local.referee.record, local.referee.node
        self.controller = ResultController(local, services.profile, services.hint_queue)
        self.state = self.controller.state()
        self._shown_for = 0.0
        """Unlike `age`, it does not start again on the way back from the review."""
        self._replay_at: float | None = None
        """When the winning move will be played again."""
        if services.speed and self._end.parent and self._end.position.outcome():
            self.board.show(self._end.parent)
            self._replay_at = _REPLAY
        if self.state.warning:
            self.say(self.state.warning, seconds=theme.NOTICE)

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        if after and after.toast and after.toast.duration == theme.NOTICE:
            self.toast = self.toast or after.toast  # What went wrong as the game was saved.

    def on_show_view(self) -> None:
        self.controller.handle(Resume())

    def suspend(self) -> None:
        self.controller.handle(Suspend())

    @property
    def _time(self) -> float:
        """The time of the screen's animations."""
        return self.services.animation_age(self._shown_for)

    def tick(self, seconds: float) -> bool:
        stars, time = self._stars(), self._time
        self._shown_for += seconds
        if int(self._stars() + 0.5) > int(stars + 0.5):
            self.services.sound(Sound.STAR)
        if self._replay_at is not None and self._shown_for >= self._replay_at:
            self._replay_at = None
            self.board.advance(self._end)
            self.board.animate_ending(self.state.outcome)
            self.services.repaint()
        duration = theme.CONFETTI_FALL if self.state.won else _COUNT_FROM + _COUNT
        searching = self.state.story.phase == "searching"
        self.controller.tick(self.services.time, SEARCH_WAIT * searching)
        for notice in self.controller.take_events():
            self.notify(notice)
        before, self.state = self.state, self.controller.state()
        return super().tick(seconds) or time < duration or self.state != before

    def paint(self, canvas: Canvas) -> None:
        state = self.state
        replaying = self._replay_at is not None or self.board.busy
        caption = _("The winning move, again") if replaying else state.caption
        self.paint_stage(canvas, state.reason, caption)
        main, *others = self._buttons()
        big, column = self.paint_buttons(self.areas[1], others).cut_bottom(62, gap=12)
        button(self.controls, big, main[0])
        place, column = column.cut_bottom(112)
        self._paint_story(canvas, place)
        if state.update:
            place, column = column.cut_bottom(74)
            self._paint_rating(canvas, place, state.update)
        self._paint_winner(canvas, column)
        if state.won and self._time < theme.CONFETTI_FALL:
            confetti(canvas, self.areas[1], self._time)  # The board is left clear for its move.

    def _stars(self) -> float:
        """Return the stars that show so far: the new ones come one after another."""
        update = self.state.update
        if not (update and update.opponent):
            return 0
        coming = max(0, self._time - _ENTRANCE) / _STAR
        return min(update.opponent.stars, update.stars_before + coming)

    def _buttons(self) -> list[list[Button]]:
        """Return the main button, then the rows of others."""
        main, *row = (Button(t.label, partial(self.use, t, self._open)) for t in self.state.tools)
        icon = "play" if self.state.tools[0].name == "play" else "lightbulb"
        return [[main._replace(primary=True, icon=icon, captioned=True)], row, [self.home_button()]]

    def _open(self, route: Route) -> None:
        """Go to another screen."""
        if isinstance(route, ShowStory):
            back = partial(self.navigator.go, self)
            self.navigator.open_story(self.controller.story, back, self.local.config)
        else:
            follow_route(self, route, self.record, self.local.config)

    def _paint_winner(self, canvas: Canvas, box: Box) -> None:
        """Paint the opponent's face or the winner's piece, who won, and the stars."""
        state, rival, shown = self.state, self.state.opponent, progress(self._time, _ENTRANCE)
        canvas.card(box, gradient=colour_of(rival) if rival else None)
        if state.won:
            canvas.outline(box, theme.ACCENT, theme.CARD_RADIUS)
        box = box.inset(16, 14)
        if state.next_star:
            line, box = box.cut_bottom(22, gap=2)
            stars, box = box.cut_bottom(44, gap=2)
            paint_stars(canvas, stars.centre, 38, self._stars())
            canvas.text(state.next_star, line, theme.SMALL, theme.MUTED, "centre")
        else:
            box = Box.around(box.centre, box.width, min(box.height, 220))
        title, emblem = box.cut_bottom(44, gap=4)
        canvas.text(state.headline, title, theme.TITLE, align="centre", alpha=ease_out(shown))
        if rival is None:
            self._paint_pieces(canvas, emblem.centre + Vec2(0, 18 * (1 - ease_out_back(shown))))
            return
        remark = state.remark
        face, bubble = emblem.cut_left(132, gap=8) if remark else (emblem, emblem)
        face = Box.around(face.centre, 132, min(132, face.height))
        paint_face(canvas, face, rival, state.mood, self._time)
        if remark:
            paint_remark(canvas, Box.around(bubble.centre, bubble.width, 84), remark, beside=True)

    def _paint_pieces(self, canvas: Canvas, centre: Vec2) -> None:
        """Paint the winner's piece, or both after a draw."""
        winner = self.state.outcome.winner
        for side in Side if winner is None else (winner,):
            offset = Vec2(100 * (side - 0.5) if winner is None else 0, 0)
            self.board.paint_piece(canvas, centre + offset, 88, side)

    def _paint_rating(self, canvas: Canvas, box: Box, rating_update: RatingUpdate) -> None:
        """Paint the rating as it counts to its new value, or why it has not moved."""
        canvas.card(box)
        title, rest = box.inset(16, 11).cut_top(20, gap=0)
        history, change = rating_update.rating.history[-_RECENT_RATINGS:], rating_update.change
        canvas.text(_("Your rating"), title, theme.SMALL, theme.MUTED)
        done = ease_out(progress(self._time - _COUNT_FROM, _COUNT))
        value, rest = rest.cut_left(canvas.text_width(str(history[-1]), theme.TITLE) + 16, gap=0)
        canvas.text(str(history[-1] - round((change or 0) * (1 - done))), value, theme.TITLE)
        if change is None:
            canvas.text(_("No gain after help"), rest, theme.SMALL, theme.MUTED, "right")
            return
        text, ink = rating_change(change)
        canvas.text(text, rest, theme.STRONG, ink, alpha=done)
        graph = box.inset(18, 16).cut_right(110)[0]
        paint_history(canvas, graph, history, min(history) - 10, max(history) + 10)

    def _paint_story(self, canvas: Canvas, box: Box) -> None:
        """Paint the headline of the story's moment, on a card that leads into the story."""
        story, show = self.state.story, partial(self._open, ShowStory())
        canvas.card(box, light=self.controls.add(Control(_("Key moments"), box, show)))
        heading, rest = box.inset(16, 14).cut_top(20, gap=6)
        arrow, heading = heading.cut_right(14, gap=2)
        canvas.icon("chevron-right", arrow.centre, 16, theme.MUTED)
        if story.phase == "searching":
            canvas.text(story.headline, heading, theme.SMALL, theme.MUTED)
            meter = Box.around(rest.centre, rest.width, 6)
            paint_meter(canvas, meter, story.progress, theme.ACCENT)
        else:
            canvas.text(story.tag, heading, theme.SMALL, TONES[story.tone])
            canvas.paragraph(story.headline, rest, theme.HEADING, theme.TEXT)
