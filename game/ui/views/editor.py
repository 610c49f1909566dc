"""The screen where a position is set up."""

from collections.abc import Callable
from functools import partial

from arcade import key
from pyglet.math import Vec2

from game import words
from game.i18n import _
from game.records import Node, Record
from game.rules import GAMES, Cell, Position, Side
from game.storage.recent_work import SavedDraft
from game.study.editor.draft import Brush
from game.study.game_insights import draft_of
from game.ui.art import shapes, theme
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.board_screen import BoardScreen
from game.ui.widgets.buttons import CHOICE_HEIGHT, Button, choices
from game.ui.widgets.variants import variant_choices


class EditorView(BoardScreen):
    """A stroke paints with the brush, or erases if it starts on what the brush would paint."""

    has_cursor = True

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        position: Position,
        back: Callable[[], None],
        *,
        anew: bool,
    ) -> None:
        self.draft = draft_of(position)
        super().__init__(services, navigator, board_for(Node(self.draft.position)))
        self._back = back
        self._game = GAMES[position.game]
        self._variant = self.draft.variant()
        self._brush: Brush = Side.FIRST
        self._erasing = self._stroking = False
        self._checkpointed: object = None
        self._history: list[SavedDraft] = []
        """The drafts that Undo goes back through. The last is the one on the board."""
        saved = services.profile.recent_work.value.drafts.get(position.game)
        if saved and saved.variant in self._game.starts:
            self._history.append(saved)
            if not anew:
                self._restore(saved)
        self._checkpoint(save=False)

    def tick(self, seconds: float) -> bool:
        if not self._stroking:
            self._checkpoint()
        return super().tick(seconds)

    def suspend(self) -> None:
        self._checkpoint()

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        if undoes := symbol == key.Z and bool(modifiers & key.MOD_ACCEL):
            self._undo()
        return undoes

    def released(self, point: Vec2) -> None:
        self._stroking = False

    def pressed(self, point: Vec2) -> None:
        cell, self._stroking = self.board.cell_at(point), True
        self._erasing = bool(cell and self.draft.holds(cell, self._brush))
        self.dragged(point)

    def dragged(self, point: Vec2) -> None:
        if cell := self.board.cell_at(point):
            self.draft.paint(cell, self._brush, erase=self._erasing)

    def cell_keyed(self, cell: Cell) -> None:
        self.draft.paint(cell, self._brush, erase=self.draft.holds(cell, self._brush))

    def escape(self) -> None:
        self._back()

    def paint(self, canvas: Canvas) -> None:
        if self.board.node.position is not self.draft.position:
            self.board.show(Node(self.draft.position))
        how_to = _("Click or drag over the cells; click a piece again to remove it")
        self.paint_stage(canvas, _("Position editor"), how_to)
        if cell := self.board.cell_at(self.controls.pointer):
            canvas.picture_at(shapes.ring, self.board.centre_of(cell), 0.8 * self.board.pitch, 0.04)
        problem = self.draft.problem()
        column = self.paint_buttons(self.areas[1], self._buttons(ready=not problem))
        if problem:
            text = _("Not playable yet: {why}").format(why=problem)
            canvas.paragraph(text, column.cut_bottom(44)[0], theme.SMALL, theme.DANGER)
        self._paint_tools(column)

    def _paint_tools(self, column: Box) -> None:
        """Paint the start, the brush, the side to move and the scores."""
        controls, draft, position = self.controls, self.draft, self.draft.position
        rows = (column._replace(top=column.top + 82 * i, height=CHOICE_HEIGHT) for i in range(5))
        sides = {side: words.side_name(position.game, side) for side in Side}
        brushes: dict[Brush, str] = {**sides, None: draft.brush_name()}  # type: ignore[dict-item]
        variant_choices(controls, next(rows), position.game, self._variant, self._start_from)
        choices(controls, next(rows), _("Place"), brushes, self._brush, self._take_brush)
        choices(controls, next(rows), _("To move"), sides, position.side, draft.set_side)
        scores = {score: str(score) for score in draft.scores}
        for side, name in sides.items() if scores else ():
            title, score = (
                _("Marbles won by {side}").format(side=name),
                position.standing(side) or 0,
            )
            choices(controls, next(rows), title, scores, score, partial(draft.set_score, side))

    def _buttons(self, *, ready: bool) -> list[list[Button]]:
        """Return the rows of buttons."""
        node = Node(self.draft.position)
        analyse = partial(
            self.navigator.open_review, Record(node), partial(self.navigator.go, self)
        )
        return [
            [
                Button(_("Analyse"), analyse if ready else None, primary=True),
                Button(_("Play from here"), partial(self.ask_players, node) if ready else None),
            ],
            [Button(_("Clear"), self.draft.clear), Button(_("Copy position"), self._copy)],
            [
                Button(_("Undo"), self._undo if self._history[1:] else None),
                Button(_("Back"), self._back),
            ],
        ]

    def _checkpoint(self, *, save: bool = True) -> None:
        """Add the draft to the history and save it, if it has changed."""
        if self._checkpointed is not self.draft.position:
            self._checkpointed, saved = self.draft.position, self.draft.saved(self._variant)
            if self._history[-1:] != [saved]:
                self._history.append(saved)
            if save:
                self.services.profile.recent_work.save_draft(self._game.name, saved)

    def _undo(self) -> None:
        """Take a stroke or a choice back."""
        self._checkpoint()
        if self._history[1:]:
            self._history.pop()
            self._restore(self._history.pop())
            self._checkpoint()

    def _restore(self, saved: SavedDraft) -> None:
        """Show a stored draft."""
        self._start_from(saved.variant)
        self.draft.restore(saved)

    def _take_brush(self, brush: Brush) -> None:
        """Choose what a click puts on a cell."""
        self._brush = brush

    def _start_from(self, variant: str) -> None:
        """Begin again from a size or a layout."""
        self._variant, self.draft = variant, draft_of(self._game.starts[variant])

    def _copy(self) -> None:
        """Put the position on the clipboard."""
        self.services.copy(self.draft.position.fen())
        self.say(_("Position copied"), theme.GOOD)
