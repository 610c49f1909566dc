"""The replay with the engine's opinion: every move judged, and the board open to tries."""

from collections.abc import Callable
from functools import lru_cache, partial

from pyglet.math import Vec2

from game import words
from game.career.exercises import MistakeExercise
from game.engine.ugi.query import Answer
from game.i18n import _
from game.records import Node, Record
from game.records.commands import prose
from game.rules import Move, Side
from game.session.seats import lone_player, seats_of
from game.study import commentary
from game.study.adviser import Job
from game.study.analysis import LINES, Analysis
from game.study.review import Judgement, Review
from game.ui import theme
from game.ui.boards.base import Board
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.views.replay import ReplayView
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.chances import GRADE_COLOURS, paint_bar, paint_graph
from game.ui.widgets.controls import Control
from game.ui.widgets.overlays import Choice
from game.ui.widgets.scoresheet import Figure

_GRAPH_HEIGHT = 84
_BAR_WIDTH = 12
_LINE_HEIGHT = 25
_BAR_SPEED = 9


class ReviewView(ReplayView):
    """Tries are nodes that know their parent but are not its children: the record is untouched."""

    has_cursor = True

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        record: Record,
        back: Callable[[], None],
        board: Board | None,
    ) -> None:
        super().__init__(services, navigator, record, back)
        self.review = Review(record)
        if board:
            self.board.turned = board.turned
            self.board.show(board.node)
        self.analysis = Analysis(self.node)
        self.sheet.moves.mark = self._mark
        self._main_line = set(self.review.nodes)
        self._analysing: Job[None] | None = None
        self._explanation = lru_cache(4)(commentary.explanation)
        self._bar = 0.5

    def on_show_view(self) -> None:
        self.services.analyst.start(self.review.run())
        self.arrived()

    @property
    def may_move(self) -> bool:
        return self.playable and not (self.autoplay or self.dialog)

    @property
    def advice(self) -> Move | None:
        return self.analysis.lines[0].move if self.analysis.lines else None

    @property
    def overlaid(self) -> bool:
        return self.services.settings.overlay

    @property
    def listed_node(self) -> Node:
        """The node that the list of moves points at."""
        return next(node for node in reversed(self.node.path()) if node in self._main_line)

    @property
    def board_area(self) -> Box:
        area = super().board_area
        area = area.cut_bottom(_GRAPH_HEIGHT)[1] if self.record.root.next else area
        return area.cut_left(_BAR_WIDTH, gap=22)[1]

    def figure(self, side: Side) -> Figure | None:
        accuracy = self.review.accuracy(side)
        return None if accuracy is None else Figure(commentary.percent(accuracy), _("accuracy"))

    def record_to_copy(self) -> Record:
        return commentary.annotated(self.review)

    def released(self, point: Vec2) -> None:
        BoardScreen.released(self, point)  # Here a click on the board tries a move.

    def moved(self, move: Move) -> None:
        self._follow((move,))

    def arrived(self) -> None:
        super().arrived()
        adviser = self.services.analyst
        self.hand.let_go(self.board)
        adviser.drop(self._analysing)
        self.analysis = Analysis(self.node)
        self._analysing = adviser.start(self.analysis.run())

    def tick(self, seconds: float) -> bool:
        gap = 0 if self.analysis.chances is None else self.analysis.chances - self._bar
        self._bar += (
            gap
            if abs(gap) < 0.002 or not self.services.speed
            else gap * min(1, _BAR_SPEED * seconds)
        )
        return super().tick(seconds) or abs(gap) > 1e-9

    def paint(self, canvas: Canvas) -> None:
        node, (stage, column), turned = self.node, self.areas, self.board.turned
        self.paint_stage(canvas, self.heading(), self.caption())
        colours = self.board.colours[::-1] if turned else self.board.colours
        area = self.board_area.inset(0, 16)
        bar = Box(stage.left + 4, area.top, _BAR_WIDTH, area.height)
        paint_bar(canvas, bar, 1 - self._bar if turned else self._bar, colours)
        if self.record.root.next:
            graph, current = stage.cut_bottom(_GRAPH_HEIGHT)[0], self.listed_node
            paint_graph(
                self.controls, graph, self.review, current, colours, self.go_to, turned=turned
            )
        column = self.paint_buttons(column, self._rows())
        lines, column = column.cut_bottom(LINES * _LINE_HEIGHT + 40, gap=8)
        verdict, column = column.cut_bottom(98, gap=8)
        self._paint_lines(canvas, lines)
        self._paint_verdict(canvas, verdict)
        active = node.position.side if self.playable else None
        self.sheet.paint(self.controls, column, self.listed_node, active, self.go_to)

    def caption(self) -> str:
        review = self.review
        if not review.done:
            share = commentary.percent(len(review.chances) / len(review.nodes))
            return _("Judging the game: {share}").format(share=share)
        if self.node is self.record.end and self.node.parent:
            return super().caption()
        return _("Try any move on the board") if self.playable else ""

    def _rows(self) -> list[list[Button]]:
        """Return the rows of buttons."""
        lone = lone_player(seats_of(self.record))
        mistakes = self.review.mistakes(tuple(Side) if lone is None else (lone,))
        retry = partial(self._retry, mistakes) if mistakes and self.review.done else None
        first = Button(_("Retry my mistakes"), retry)
        if self.node not in self._main_line:
            first = Button(_("Back to the game"), partial(self.go_to, self.listed_node))
        last = [Button(_("More"), self._show_more), Button(_("Back"), self.back)]
        return [self.transport(), [first, self.overlay_button()], [self.play_button(), *last]]

    def _show_more(self) -> None:
        """Offer what is wanted less often."""
        edit = partial(
            self.navigator.open_editor, self.node.position, partial(self.navigator.go, self)
        )
        extras = [Button(_("Edit this position"), edit), *self.turn_buttons(), self.rules_button()]
        self.dialog = Choice([*self.copy_buttons(), *extras])

    def _retry(self, mistakes: list[Judgement]) -> None:
        """Replay mistakes as exercises."""
        exercises = [MistakeExercise(m, self.record.move_number(m.node)) for m in mistakes]
        self.navigator.open_exercises(exercises, partial(self.navigator.go, self))

    def _follow(self, line: tuple[Move, ...]) -> None:
        """Play a line's first move. Outside the record, the rest can be stepped through."""
        here = self.node
        node = here.find(line[0])
        if node is None:
            if self._in_record(here):
                node = end = Node(here.position.play(line[0]), here, line[0])
            else:
                here.end_here()
                node = end = here.add(line[0])
            for move in line[1:]:
                end = end.add(move)
        self.go_to(node)

    @staticmethod
    def _in_record(node: Node) -> bool:
        """Say whether a node belongs to the record, in its main line or in a variation."""
        return all(step.parent.find(step.move) is step for step in node.path() if step.parent)

    def _mark(self, node: Node) -> tuple[str, theme.Colour] | None:
        """Return a bad move's annotation."""
        grade = (judgement := self.review.judgement(node)) and judgement.grade
        return (grade.value, GRADE_COLOURS[grade]) if grade else None

    def _paint_verdict(self, canvas: Canvas, box: Box) -> None:
        """Paint what is known of the move on the board, and the way to the turn that lost."""
        node, losing, colour = self.node, self.review.losing_turn(), theme.TEXT
        title, text = _("Not judged yet") if node.parent else _("Start position"), ""
        if node not in self._main_line:
            moves = [step.move for step in node.path() if step not in self._main_line]
            title, text = _("Side line"), " ".join(moves[-10:])
        elif judgement := self.review.judgement(node):
            title, text = commentary.verdict(judgement), self._explanation(judgement)
            colour = GRADE_COLOURS[judgement.grade] if judgement.grade else colour
        canvas.panel(box, theme.PANEL)
        heading, rest = box.inset(14, 9).cut_top(22, gap=0)
        canvas.text(title, heading, theme.LABEL, colour)
        if losing:
            link, rest = rest.cut_bottom(19, gap=0)
            self._paint_losing_turn(canvas, link, losing.node)
        canvas.paragraph(text or prose(node), rest, theme.SMALL)

    def _paint_losing_turn(self, canvas: Canvas, box: Box, losing: Node) -> None:
        """Point to the turn that lost the game."""
        if losing is self.node:
            canvas.text(_("This turn lost the game."), box, theme.SMALL, theme.DANGER)
            return
        text = _("The game was lost at turn {number} →").format(
            number=self.record.move_number(losing)
        )
        light = self.controls.add(Control(text, box, partial(self.go_to, losing)))
        canvas.text(text, box, theme.SMALL, theme.mix(theme.ACCENT, theme.WHITE, 4 * light))

    def _paint_lines(self, canvas: Canvas, box: Box) -> None:
        """Paint the best lines, each of which can be clicked and followed."""
        position, lines = self.node.position, self.analysis.lines
        canvas.panel(box, theme.PANEL)
        header, rest = box.inset(6, 8).cut_top(24, gap=0)
        if not lines:
            text = _("The game is over") if self.analysis.over else _("Analysing")
            canvas.text(text, box, theme.SMALL, theme.MUTED, "centre")
            return
        side = words.side_name(position.game, position.side)
        header, depth = header.inset(8, 0), _("depth {depth}").format(depth=lines[0].depth)
        canvas.text(_("Best for {side}").format(side=side), header, theme.SMALL, theme.MUTED)
        canvas.text(depth, header, theme.SMALL, theme.MUTED, "right")
        for rank, answer in enumerate(lines, start=1):
            row, rest = rest.cut_top(_LINE_HEIGHT, gap=0)
            self._paint_line(canvas, row, rank, answer)

    def _paint_line(self, canvas: Canvas, box: Box, rank: int, answer: Answer) -> None:
        """Paint a line's first move, its outlook, and as much of the rest as fits."""
        if light := self.controls.add(
            Control(f"line {rank}", box, partial(self._follow, answer.line))
        ):
            canvas.panel(box, theme.mix(theme.PANEL, theme.WHITE, light), radius=7)
        colour = theme.GOOD if rank == 1 else theme.TEXT
        outlook = commentary.outlook(answer.score, self.record.game)
        move, rest = box.inset(8, 0).cut_left(62, gap=4)
        place, rest = rest.cut_right(canvas.text_width(outlook, theme.LABEL) + 2, gap=6)
        canvas.text(answer.move, move, theme.LABEL, colour)
        canvas.text(outlook, place, theme.LABEL, colour, "right")
        sequel = canvas.wrap(" ".join(answer.line[1:5]), rest.width, theme.SMALL, most=2)
        canvas.text("".join(sequel[:1]), rest, theme.SMALL, theme.MUTED)
