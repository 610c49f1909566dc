"""What each key does, and the page that lists them."""

from collections.abc import Sequence
from typing import Protocol

from arcade import key
from pyglet.math import Vec2
from pyglet.window.key import user_key

from game.i18n import _
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.widgets.buttons import Button
from game.ui.widgets.controls import Controls
from game.ui.widgets.focus import Focus, default
from game.ui.widgets.overlays import Glossary, Modal

_ARROWS = {key.LEFT: Vec2(-1, 0), key.RIGHT: Vec2(1, 0), key.UP: Vec2(0, -1), key.DOWN: Vec2(0, 1)}
_PAGES = {key.PAGEUP: -5, key.PAGEDOWN: 5}
TABS = (key.TAB, user_key(23))  # On X11, pyglet knows Shift+Tab only by its key code.
ENTER = (key.ENTER, key.NUM_ENTER)
COMMAND = key.MOD_CTRL | key.MOD_ALT | key.MOD_COMMAND


class KeyTarget(Protocol):
    """What `handle_key` needs of a screen."""

    services: Services
    navigator: Navigator
    controls: Controls
    dialog: Modal | None

    @property
    def focus(self) -> Focus: ...
    def key_pressed(self, symbol: int, modifiers: int) -> bool: ...
    def scrolled(self, rows: float) -> None: ...
    def escape(self) -> None: ...
    def paste(self) -> None: ...


def handle_key(screen: KeyTarget, symbol: int, modifiers: int) -> None:
    """Offer a key in turn to the window, a text field, shortcuts, the screen and the focus."""
    wanted = (c.click for c in screen.controls.all if c.shortcut and ord(c.shortcut) == symbol)
    if symbol == key.F11:
        screen.services.change_settings(fullscreen=not screen.services.settings.fullscreen)
    elif _offer_to_field(screen, symbol, modifiers):
        pass
    elif not modifiers & COMMAND and (click := next(wanted, None)):
        click()
    elif screen.dialog and symbol == key.ESCAPE:
        screen.dialog = None
    elif screen.dialog:
        _navigate(screen, symbol, modifiers)
    elif symbol == key.F1:
        screen.dialog = shortcuts()
    elif symbol == key.V and modifiers & key.MOD_ACCEL:
        screen.paste()
    elif symbol == key.O and modifiers & key.MOD_ACCEL:
        screen.navigator.ask_for_file()
    elif screen.key_pressed(symbol, modifiers):
        pass
    elif symbol == key.ESCAPE:
        screen.escape()
    elif symbol in _PAGES:
        screen.scrolled(_PAGES[symbol])
    else:
        _navigate(screen, symbol, modifiers)


def _offer_to_field(screen: KeyTarget, symbol: int, modifiers: int) -> bool:
    """Offer a key to the focused text field, and say whether it was used up."""
    controls = screen.controls
    if not controls.typing or symbol == key.F1:
        return False
    if symbol not in (key.ESCAPE, *TABS) and controls.typing.key_pressed(symbol, modifiers):
        return True
    if symbol in (*TABS, *_ARROWS):
        screen.focus.shown = True
    elif symbol in (key.ESCAPE, *ENTER):
        controls.typing = None
        return symbol in ENTER or not screen.dialog
    return False


def _navigate(screen: KeyTarget, symbol: int, modifiers: int) -> None:
    """Move the focus, or activate the control that has it."""
    focus, controls, shown = screen.focus, screen.controls.all, screen.focus.shown
    if symbol in TABS:
        focus.tab(controls, -1 if modifiers & key.MOD_SHIFT else 1)
    elif symbol in _ARROWS:
        if not focus.move(controls, _ARROWS[symbol]):
            (screen.controls.scroll if screen.dialog else screen.scrolled)(_ARROWS[symbol].y)
    elif symbol in (*ENTER, key.SPACE):
        control, focus.shown = focus.control_in(controls) or default(controls), True
        if control and (action := control.on_enter or control.click):
            action()
    if symbol in (*TABS, *_ARROWS):
        screen.controls.typing = None
        if shown and (control := focus.control_in(controls)) and control.field:
            control.field.focus(screen.controls)


def shortcuts() -> Glossary:
    """Return the page that F1 shows."""
    rows = (
        (_("Tab, Shift+Tab"), _("The next or the previous control, the board included")),
        (_("Arrows"), _("Move between cells and buttons; in a replay, step through the moves")),
        (_("Enter, Space"), _("Press the button, or click the cell")),
        (_("Escape"), _("Close, take a half-made move back, or go back")),
        ("H, U, M", _("Hint; undo; make the computer move now")),
        ("O, T, R", _("Show the overlay; turn the board; read the rules")),
        ("P", _("Pause the clocks; play or pause a replay")),
        (_("Home, End"), _("The start or the end of a replay")),
        (_("Page Up, Page Down"), _("Scroll a list")),
        ("Ctrl+O, Ctrl+V", _("Open a file; paste a game or a position")),
        ("Ctrl+K, U, D, I", _("In a study: comment; promote; delete; edit the details")),
        ("Ctrl+Z, Y, C, S", _("In a study: undo; redo; copy; save as")),
        (_("Ctrl+E, R; Shift+Down"), _("In a study: the engine; the review; another variation")),
        ("F1, F11", _("This list; full screen")),
    )
    return Glossary(_("Keyboard shortcuts"), rows, name_width=190)


def press_shortcut(buttons: Sequence[Button], symbol: int, modifiers: int) -> bool:
    """Run the action of the button whose shortcut is this key, and say whether there was one."""
    for spec in () if modifiers & COMMAND else buttons:
        if spec.action and spec.shortcut and ord(spec.shortcut) == symbol:
            spec.action()
            return True
    return False
