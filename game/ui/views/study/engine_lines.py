"""The panel of the engine's best lines."""

from collections.abc import Sequence

from game.app.study.commands import Play, ToggleAnalysis
from game.i18n import _
from game.rules import Move
from game.study.analysis import LINES
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.views.study.base import StudyScreen
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Control

_ROW = 27


def lines_height(screen: StudyScreen) -> float:
    """Return the panel's height. It is one button while the engine is off."""
    return LINES * _ROW + 20 if screen.state.analysis else theme.BUTTON_HEIGHT


def paint_lines(screen: StudyScreen, box: Box) -> Sequence[Move]:
    """Paint the panel, and return the line under the pointer or the keyboard's focus."""
    controls, canvas, analysis = screen.controls, screen.controls.canvas, screen.state.analysis
    toggle = Button(_("Engine"), screen.sender(ToggleAnalysis()))
    if not analysis:
        button(controls, box, toggle._replace(icon="cpu", captioned=True))
        return ()
    canvas.card(box)
    side, rest = box.inset(10).cut_right(92, gap=0)
    button(controls, side.cut_bottom(_ROW)[0].cut_right(40)[0], toggle._replace(icon="power"))
    if not analysis.lines:
        canvas.text(analysis.labels[0], box, theme.SMALL, theme.MUTED, "centre")
        return ()
    for index, label in enumerate(analysis.labels):
        place = Box(side.left - 4, side.top + 3 + 20 * index, side.width, 20)
        canvas.text(label, place, theme.CAPTION, theme.MUTED, "right")
    pointed: Sequence[Move] = ()
    for index, (outlook, line) in enumerate(analysis.lines):
        row, play = rest._replace(top=rest.top + _ROW * index, height=_ROW), Play(line)
        if light := controls.add(
            Control(f"line {index + 1}", row, screen.sender(play), group="lines")
        ):
            canvas.panel(row, theme.mix(theme.PANEL, theme.WHITE, light), radius=7)
        width = max(36, canvas.text_width(outlook, theme.LABEL) + 2)
        score, moves = row.inset(8, 0).cut_left(width, gap=8)
        canvas.text(outlook, score, theme.LABEL, theme.TEXT if index else theme.GOOD)
        text = canvas.wrap(" ".join(line), moves.width, theme.BODY, most=2)[0]
        canvas.text(text, moves, colour=theme.MUTED)
        if controls.enabled and row.holds(controls.pointer):
            pointed = line
    return pointed
