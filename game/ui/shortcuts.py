"""The list of keys."""

from game.i18n import _
from game.ui.widgets.overlays import Sheet


def shortcuts() -> Sheet:
    """Return the page that F1 shows."""
    rows = (
        (_("Tab, Shift+Tab"), _("The next or the previous control, the board included")),
        (_("Arrows"), _("Move between cells and buttons; in a replay, step through the moves")),
        (_("Enter"), _("Press the button, or click the cell")),
        (_("Space"), _("The same; in Abalone, add a marble to the selection")),
        (_("Escape"), _("Close, take a half-made move back, or go back")),
        ("H, U, M", _("Hint; undo; make the computer move now")),
        ("O, T, R", _("Show the overlay; turn the board; read the rules")),
        ("P", _("Pause the clocks; play or pause a replay")),
        (_("Home, End"), _("The start or the end of a replay")),
        (_("Page Up, Page Down"), _("Scroll a list")),
        ("Ctrl+C, Ctrl+V", _("Copy the replayed game; paste a game or a position")),
        ("F1, F11", _("This list; full screen")),
    )
    return Sheet(_("Keyboard shortcuts"), rows, name_width=190)
