"""What `POST /games` takes, and the choices that the front page offers for it."""

import msgspec

from game import words
from game.app.game.messages import RefusedError
from game.app.game.snapshot import GameSnapshot
from game.i18n import _
from game.rules import DEFAULT_GAME, GAMES
from game.session.clock import USUAL_CONTROLS, TimeControl

_Form = dict[str, str | int | None]


def requested_game(body: bytes) -> GameSnapshot:
    """Return the game that a request's body asks for, or raise `RefusedError`."""
    try:
        fields = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf") or b"{}", type=_Form)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RefusedError(_("That message is not understood: {why}").format(why=error)) from error
    given = {name: str(value) for name, value in fields.items() if value is not None}
    name, clock = given.pop("game", DEFAULT_GAME).strip().lower(), given.pop("clock", "")
    if name not in GAMES:
        raise RefusedError(_("The game is one of: {names}").format(names=", ".join(GAMES)))
    if not (control := TimeControl.from_label(clock)) and clock:
        raise RefusedError(_("A clock is minutes, then any seconds a move, as in 5+3"))
    try:
        return GameSnapshot.new(GAMES[name].start(**given), control)
    except ValueError as error:
        raise RefusedError(str(error)) from error


def choices() -> dict[str, object]:
    """Describe every game and its options, in the language that is spoken."""
    games = {
        name: {
            "title": words.of(name).name(),
            "sides": words.of(name).sides(),
            "options": [
                {
                    "name": option.name,
                    "title": words.of(name).option_titles()[option.name],
                    "default": option.default,
                    "choices": [(c, words.of(name).choice(option.name, c)) for c in option.choices],
                }
                for option in game.options
            ],
        }
        for name, game in GAMES.items()
    }
    return {"games": games, "clocks": [control.label for control in USUAL_CONTROLS]}
