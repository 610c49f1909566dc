"""The screen that follows a game: the winning move again, what it earned, and what comes next."""

from functools import partial

from arcade.easing import ease_out, ease_out_back
from pyglet.math import Vec2

from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.career.rating_update import RatingUpdate
from game.i18n import _, ngettext
from game.rules import Side
from game.session import descriptions
from game.session.seats import lone_player
from game.study import commentary
from game.study.review_cache import ReviewCache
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
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.cards import paint_meter
from game.ui.widgets.controls import Control
from game.ui.widgets.game_panel import paint_remark
from game.ui.widgets.ladder_row import next_star
from game.ui.widgets.portrait import colour_of, paint_face, paint_stars
from game.ui.widgets.rating_graph import paint_history, rating_change

# In seconds from the screen's start.
_ENTRANCE = 0.5
_STAR = 0.45
_COUNT_FROM, _COUNT = 0.7, 0.9
_ENCORE = 0.9
_RECENT_RATINGS = 12


class ResultView(BoardScreen):
    """Says who won and why, with the final board still in view."""

    fades_in = False  # The board stays where it was.

    def __init__(
        self, services: Services, navigator: Navigator, local: LocalGame, board: Board
    ) -> None:
        super().__init__(services, navigator, board)
        assert local.referee.outcome
        self.local = local
        self.record = local.referee.record
        self.rating_update = local.rating_update
        self._outcome, self._end = local.referee.outcome, local.referee.node
        self._festive = self._outcome.winner in local.people
        self._kept = ReviewCache(services.profile.games.folder, self.record)
        self._shown_for = 0.0
        """Unlike `age`, it does not start again on the way back from the review."""
        self._encore_at: float | None = None
        if services.speed and self._won_on_the_board:
            self._rewind()
        if not local.autosave.saved:
            self.say(_("This game could not be saved"), seconds=theme.NOTICE)

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        if after and after.toast and after.toast.duration == theme.NOTICE:
            self.toast = self.toast or after.toast  # What went wrong as the game was filed.

    def on_show_view(self) -> None:
        if self._outcome.winner is not None:
            self.services.adviser.start(self._kept.run())

    def suspend(self) -> None:
        self._kept.save()

    @property
    def _won_on_the_board(self) -> bool:
        """Whether there is a winning move to show."""
        return bool(self._end.parent and self._end.position.outcome())

    @property
    def _time(self) -> float:
        """How far the ceremony has come."""
        return self.services.lively(self._shown_for)

    def tick(self, seconds: float) -> bool:
        stars, time = self._stars(), self._time
        self._shown_for += seconds
        if int(self._stars() + 0.5) > int(stars + 0.5):
            self.services.sound(Sound.STAR)
        if self._encore_at is not None and self._shown_for >= self._encore_at:
            self._encore_at = None
            self.board.advance(self._end)
            self.board.animate_ending(self._outcome)
            self.services.repaint()
        lively = theme.CONFETTI_FALL if self._festive else _COUNT_FROM + _COUNT
        return super().tick(seconds) or time < lively

    def paint(self, canvas: Canvas) -> None:
        moves = ngettext("{count} move", "{count} moves", (self._end.ply + 1) // 2)
        caption = f"{descriptions.title(self.record)} · {moves}"
        if self._encore_at is not None or self.board.busy:
            caption = _("The winning move, again")
        self.paint_stage(canvas, descriptions.reason(self.record, self._outcome), caption)
        onward, *others = self._buttons()
        big, column = self.paint_buttons(self.areas[1], others).cut_bottom(62, gap=12)
        button(self.controls, big, onward[0])
        if self._outcome.winner is not None:
            place, column = column.cut_bottom(112)
            self._paint_deciding_turn(canvas, place)
        if self.rating_update:
            place, column = column.cut_bottom(74)
            self._paint_rating(canvas, place, self.rating_update)
        self._paint_verdict(canvas, column)
        if self._festive and self._time < theme.CONFETTI_FALL:
            confetti(canvas, self.areas[1], self._time)  # The board is left clear for its move.

    def _rewind(self) -> None:
        """Go back a move, to play it again in a moment."""
        assert self._end.parent
        self.board.show(self._end.parent)
        self._encore_at = self._shown_for + _ENCORE

    def _stars(self) -> float:
        """Return the stars that show so far: the new ones come one after another."""
        if not (self.rating_update and self.rating_update.opponent):
            return 0
        coming = max(0, self._time - _ENTRANCE) / _STAR
        return min(self.rating_update.opponent.stars, self.rating_update.stars_before + coming)

    def _buttons(self) -> list[list[Button]]:
        """Return the main way on, then the rows of others."""
        navigator, back = self.navigator, partial(self.navigator.go, self)
        rematch = Button(_("Rematch"), self._rematch)
        looks = [Button(_("Review"), partial(navigator.open_review, self.record, back))]
        looks.append(Button(_("Replay"), partial(navigator.open_replay, self.record, back)))
        onward = rematch._replace(icon="repeat")
        if self.rating_update and (following := self.rating_update.next_opponent):
            start, settings = self.record.root.position, self.services.settings
            config = GameConfig.against(following, start, settings)
            label = _("Next: {name}").format(name=following.name)
            onward = Button(label, partial(navigator.open_game, config), icon="play")
            looks.insert(0, rematch)
        leaving = [Button(_("Home"), navigator.open_home)]
        return [[onward._replace(primary=True, captioned=True)], looks, leaving]

    def _rematch(self) -> None:
        """Play again, from the other side."""
        self.navigator.open_game(self.local.config.rematch())

    def _paint_verdict(self, canvas: Canvas, box: Box) -> None:
        """Paint the opponent's face or the winner's piece, who won, and the stars."""
        seats, reactions = self.local.config.seats, self.local.reactions
        person, shown = lone_player(seats), progress(self._time, _ENTRANCE)
        rival = None if person is None else person.other
        canvas.card(box, gradient=None if rival is None else colour_of(seats[rival]))
        if self._festive:
            canvas.outline(box, theme.ACCENT, theme.CARD_RADIUS)
        box = box.inset(16, 14)
        if self.rating_update and (opponent := self.rating_update.opponent):
            aim, box = box.cut_bottom(22, gap=2)
            stars, box = box.cut_bottom(44, gap=2)
            paint_stars(canvas, stars.centre, 38, self._stars())
            text = next_star(self.record.game, opponent)
            canvas.text(text, aim, theme.SMALL, theme.MUTED, "centre")
        else:
            box = Box.around(box.centre, box.width, min(box.height, 220))
        title, emblem = box.cut_bottom(44, gap=4)
        headline = descriptions.headline(self.record, self._outcome)
        canvas.text(headline, title, theme.TITLE, align="centre", alpha=ease_out(shown))
        if rival is None:
            self._paint_pieces(canvas, emblem.centre + Vec2(0, 18 * (1 - ease_out_back(shown))))
            return
        remark = reactions[rival].remark if self.services.settings.remarks else ""
        face, bubble = emblem.cut_left(132, gap=8) if remark else (emblem, emblem)
        face = Box.around(face.centre, 132, min(132, face.height))
        paint_face(canvas, face, seats[rival], reactions[rival].mood, self._time)
        if remark:
            paint_remark(canvas, Box.around(bubble.centre, bubble.width, 84), remark, beside=True)

    def _paint_pieces(self, canvas: Canvas, centre: Vec2) -> None:
        """Paint the winner's piece, or both after a draw."""
        winner = self._outcome.winner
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

    def _paint_deciding_turn(self, canvas: Canvas, box: Box) -> None:
        """Paint the turn that decided the game, which leads into the review."""
        review, title = self._kept.review, _("The turn that decided it")
        turn, light = review.deciding_turn(), 0.0
        if turn:
            back = partial(self.navigator.go, self)
            look = partial(self.navigator.open_review, self.record, back, turn.node)
            light = self.controls.add(Control(title, box, look))
        canvas.card(box, light=light)
        heading, rest = box.inset(16, 11).cut_top(20, gap=2)
        canvas.text(title, heading, theme.SMALL, theme.MUTED)
        if turn:
            canvas.icon("chevron-right", heading.cut_right(14)[0].centre, 16, theme.MUTED)
            line, rest = rest.cut_top(26, gap=2)
            text = _("Turn {number}: {move} ({name})").format(
                number=self.record.move_number(turn.node),
                move=turn.node.move,
                name=descriptions.player_name(self.record, turn.mover),
            )
            canvas.text(text, line, theme.STRONG)
            canvas.paragraph(
                commentary.explanation(turn) or commentary.verdict(turn), rest, theme.SMALL
            )
        elif review.done:
            canvas.paragraph(_("No single move stands out."), rest.inset(0, 4))
        else:
            done = len(review.chances) / len(review.nodes)
            paint_meter(canvas, Box.around(rest.centre, rest.width, 6), done, theme.ACCENT)
