"""The panel of the review: how well each side played, and what is wrong with a move."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.i18n import _
from game.records import Node
from game.records.commands import prose
from game.rules import Side
from game.session.seats import lone_player, seats_of
from game.study import commentary
from game.study.assessment import Assessment
from game.study.review import Grade, Judgement
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Align, Canvas
from game.ui.views.study.cursor import Cursor
from game.ui.widgets.buttons import Button, button, button_row, tooltip
from game.ui.widgets.chances import GRADE_COLOURS
from game.ui.widgets.controls import Callback, Control, Controls
from game.ui.widgets.tree_layout import Remark

_LINE_PLIES = 6


class ReviewPanel:
    """At a mistake it leads into the better line, and into the one that punishes the move."""

    def __init__(
        self, cursor: Cursor, assessment: Assessment, retry: Callable[[list[Judgement]], None]
    ) -> None:
        self._cursor, self._assessment, self._retry = cursor, assessment, retry
        self._explanation = lru_cache(None)(commentary.explanation)
        self._difference = lru_cache(4)(commentary.difference)

    @property
    def mistake(self) -> Judgement | None:
        """The judgement of the move on the board, if that is a bad one."""
        judgement = self._assessment.review.judgement(self._cursor.node)
        return judgement if judgement and judgement.grade else None

    def remark(self, node: Node) -> Remark | None:
        """Return what the tree shows under a bad move, unless an annotated copy says it."""
        judgement = self._assessment.review.judgement(node)
        if not (judgement and (grade := judgement.grade)):
            return None
        if node.comments and commentary.verdict(judgement) in prose(node):
            return None
        lead, better = f"{commentary.grade_name(grade)}.", judgement.best.line[:4]
        return Remark(grade.value, lead, self._explanation(judgement), better)

    def paint(self, controls: Controls, box: Box) -> None:
        """Paint the review so far, or the way to start one."""
        canvas, review = controls.canvas, self._assessment.review
        foot, rest = box.cut_bottom(32, gap=4)
        if not (review.scored or self._assessment.reviewing):
            text = _("The engine judges every move, marks the mistakes and shows what was better.")
            if review.judgements:
                text = _("This engine gives no scores, so it cannot judge a game.")
            canvas.paragraph(text, rest.inset(20, 30), align="centre")
            start = self._assessment.start_review if review.record.root.next else None
            button(controls, foot, Button(_("Review the game"), start))
            return
        sides, rest = rest.cut_top(24, gap=6)
        links, rest = rest.cut_bottom(22, gap=0)
        for side, column in zip(Side, sides.columns(2), strict=True):
            self._paint_side(canvas, column, side)
        tooltip(controls, sides, _("Accuracy; inaccuracies, mistakes and blunders"))
        self._paint_verdict(canvas, rest)
        self._paint_links(controls, links)
        button_row(controls, foot, self._buttons())

    def _paint_side(self, canvas: Canvas, box: Box, side: Side) -> None:
        """Paint a side's accuracy, and how many bad moves of each grade it made."""
        review, (piece, rest) = self._assessment.review, box.cut_left(20, gap=6)
        self._cursor.board.paint_piece(canvas, piece.centre, 19, side)
        accuracy = review.accuracy(side)
        figure, rest = rest.cut_left(46, gap=0)
        canvas.text("–" if accuracy is None else commentary.percent(accuracy), figure, theme.LABEL)
        grades = [judgement.grade for judgement in review.judgements if judgement.mover == side]
        for grade in Grade:
            text = f"{grades.count(grade)}{grade.value}"
            place, rest = rest.cut_left(canvas.text_width(text, theme.SMALL) + 2, gap=6)
            canvas.text(text, place, theme.SMALL, GRADE_COLOURS[grade])

    def _paint_verdict(self, canvas: Canvas, box: Box) -> None:
        """Paint what is known of the move on the board."""
        node, review, colour = self._cursor.node, self._assessment.review, theme.TEXT
        title, text = _("Not judged yet") if node.parent else _("Start position"), ""
        if not review.holds(node):
            title, text = _("Variation"), _("Step on to see where it leads.") * bool(node.next)
        elif judgement := review.judgement(node):
            title, text = commentary.verdict(judgement), self._difference(judgement)
            colour = GRADE_COLOURS[judgement.grade] if judgement.grade else colour
        heading, rest = box.cut_top(22, gap=0)
        canvas.text(title, heading, theme.LABEL, colour)
        canvas.paragraph(text, rest, theme.SMALL)

    def _paint_links(self, controls: Controls, box: Box) -> None:
        """Paint how far the review is; then the turn that decided the game, and the exercises."""
        canvas, assessment, review = controls.canvas, self._assessment, self._assessment.review
        if not review.done:
            share = commentary.percent(len(review.chances) / len(review.nodes))
            canvas.text(_("Judging the game: {share}").format(share=share), box, theme.SMALL)
            if assessment.reviewing:
                _link(controls, box, _("Stop"), assessment.stop_review, "right")
            else:
                _link(controls, box, _("Finish the review"), assessment.start_review, "right")
            return
        losing = review.losing_turn()
        if losing and losing.node is self._cursor.node:
            canvas.text(_("This turn lost the game."), box, theme.SMALL, theme.DANGER)
        elif turn := review.deciding_turn():
            text = _("Lost at turn {number} →") if losing else _("Decided at turn {number} →")
            text = text.format(number=review.record.move_number(turn.node))
            _link(controls, box, text, partial(self._cursor.go_to, turn.node), "left")
        lone = lone_player(seats_of(review.record))
        if mistakes := review.mistakes(tuple(Side) if lone is None else (lone,)):
            _link(controls, box, _("Retry my mistakes"), partial(self._retry, mistakes), "right")

    def _buttons(self) -> list[Button]:
        """Return the ways on from a mistake."""
        cursor, review = self._cursor, self._assessment.review
        bad = [judgement.node for judgement in review.judgements if judgement.grade]
        later = [node for node in bad if node.ply > cursor.anchor.ply] or bad
        better = refutation = None
        if (mistake := self.mistake) and (before := mistake.node.parent):
            better = partial(cursor.follow, before, mistake.best.line[:_LINE_PLIES])
            if replies := mistake.played.line[1 : _LINE_PLIES + 1]:
                refutation = partial(cursor.follow, mistake.node, replies)
        return [
            Button(_("Better move"), better),
            Button(_("Refutation"), refutation),
            Button(_("Next mistake"), partial(cursor.go_to, later[0]) if later else None),
        ]


def _link(controls: Controls, box: Box, text: str, action: Callback, align: Align) -> None:
    """Paint words that can be clicked, at one end of a box."""
    width = controls.canvas.text_width(text, theme.SMALL) + 2
    place = (box.cut_right if align == "right" else box.cut_left)(width)[0]
    light = controls.add(Control(text, place, action))
    controls.canvas.text(text, place, theme.SMALL, theme.mix(theme.ACCENT, theme.WHITE, 4 * light))
