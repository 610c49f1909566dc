"""Which games are rated, what counts as help in them, and how each is counted exactly once."""

import datetime
from contextlib import suppress
from dataclasses import replace

from game.career.ladder import is_rated, opponent_in
from game.engine.backends import backend_class
from game.i18n import _
from game.records import Entry, Record
from game.records.commands import HINT, command
from game.records.identity import game_id
from game.records.tree import LEVEL_TAGS, UNFINISHED
from game.rules import Ending, Outcome, Side
from game.session import descriptions
from game.session.clock import CONTROL_TAG
from game.session.inherited_moves import INHERITED_TAG
from game.session.seats import ENGINE_TAGS, RATING_TAGS, STYLE_TAGS, lone_player, seats_of
from game.storage.profile import Profile
from game.storage.progress import DRAW, LOSS, WIN, Result
from game.storage.rated_games import RatedGame

HELP_TAG = "Help"
"""Says that the player had help. It stays even if the helped moves are undone."""
RATED_TAG, NOT_RATED = "Rated", "no"
"""Keeps a game unrated when it is continued, though nothing stands in its way any more."""
_RATING_TAGS = {
    *(RATED_TAG, INHERITED_TAG, CONTROL_TAG),
    *(LEVEL_TAGS + ENGINE_TAGS + RATING_TAGS + STYLE_TAGS),
}
"""The tags that decide whether and how a game is rated."""
_PYTHON_MAX_RATING = {"blocus": 820, "abalone": 1730}
"""The strongest opponents of the ladder that the Python back end plays as well as the native one.
They look at most two plies ahead. `docs/playing.md` has the measurements."""


def can_be_rated(record: Record) -> bool:
    """Say whether a record is of one person against our engine, from a rated start."""
    seats, tags = seats_of(record), record.tags
    if (side := lone_player(seats)) is None or INHERITED_TAG in tags:
        return False
    allowed = tags.get(RATED_TAG) != NOT_RATED
    return allowed and seats[side.other].ours and is_rated(record.root.position)


def why_too_strong(game: str, rating: int) -> str:
    """Say why a game against a rating is unrated, if the back end cannot play that well."""
    if rating <= _PYTHON_MAX_RATING[game] or backend_class().name == "native":
        return ""
    text = _("Not rated: the Python engine cannot play above {rating}")
    return text.format(rating=_PYTHON_MAX_RATING[game])


def open_record(stored: RatedGame, on_disk: Entry) -> Record:
    """Return an open rated game's record, with any notes and tags that its file has gained.

    The file is ignored unless it has the moves in `rated.json`. It may have further moves, which
    `rated.json` failed to store. The players and the tags that decide the rating are never its own.
    """
    record = stored.record
    if not isinstance(on_disk, Record) or game_id(on_disk) != stored.game_id:
        return record
    ply = record.end.ply
    if on_disk.end.history()[: ply + 1] != record.end.history():
        return record
    tags = {name: value for name, value in on_disk.tags.items() if name not in _RATING_TAGS}
    tags |= {
        name: value for name, value in record.tags.items() if name in {*_RATING_TAGS, HELP_TAG}
    }
    declared = on_disk.declared if on_disk.end.ply > ply else record.declared
    return replace(on_disk, players=record.players, declared=declared, tags=tags)


def player_side(record: Record) -> Side:
    """Return the person's side in a game that can be rated."""
    side = lone_player(seats_of(record))
    assert side is not None
    return side


def opponent_name(record: Record) -> str:
    """Name the computer in a game that can be rated."""
    return descriptions.player_name(record, player_side(record).other)


def was_helped(profile: Profile, record: Record) -> bool:
    """Say whether the player has had help in a game. Older records only mark the hinted moves."""
    if HELP_TAG in record.tags or game_id(record) in profile.rated.value.helped:
        return True
    return any(command(node, HINT) is not None for node in record.root.main_line())


def result_of(profile: Profile, record: Record, letter: str, day: datetime.date | None) -> Result:
    """Return what is stored when a rated game ends in a win, a draw or a loss."""
    side = player_side(record)
    seat = seats_of(record)[side.other]
    name = opponent.name if (opponent := opponent_in(record.game, seat)) else ""
    helped = was_helped(profile, record)
    return Result(letter, seat.strength(record.game), name, side, helped, day, game_id(record))


def count_finished(profile: Profile) -> None:
    """Count and save the rated games that have ended, including any that a crash left half done."""
    profile.progress.reload()
    for key in filter(profile.progress.has, profile.rated.games(ended=False)):
        profile.rated.forget(key)  # It ended while `rated.json` could not be written.
    for key, game in profile.rated.games(ended=True).items():
        record, path = game.record, profile.games.undamaged_path(game.file)
        outcome, side = record.outcome(), player_side(record)
        if outcome and outcome != (side, Ending.TIME):  # Our engine's loss on time earns nothing.
            letter = {None: DRAW, side: WIN}.get(outcome.winner, LOSS)
            profile.progress.add_result(game.game, result_of(profile, record, letter, game.ended))
        with suppress(OSError):  # It is tried again at the next call.
            on_disk = profile.games.load(path)
            if not isinstance(on_disk, Record) or on_disk.result == UNFINISHED:
                profile.games.save(path, record)
            if profile.progress.saved:
                profile.rated.forget(key)


def resign(profile: Profile, game: str) -> None:
    """Resign the open rated game of Blocus or of Abalone, if there still is one."""
    if stored := profile.rated.open_game(game):
        path = profile.games.undamaged_path(stored.file)
        record = open_record(stored, profile.games.load(path))
        record.finish(Outcome(player_side(record).other, Ending.RESIGNATION))
        profile.rated.keep(RatedGame.of(record, path.name), stored.moves)
    count_finished(profile)


def games_helped_by(profile: Profile, record: Record) -> set[str]:
    """Return the ids of the games whose gain would be lost if the engine looked at a record.

    Those are the record's own game, if it may yet be counted, and an open rated game whose present
    position is in the record. A finished game that happens to share that position is no help.
    """
    own, open_games = game_id(record), profile.rated.games(ended=False)
    ids = {own} & open_games.keys()
    if record.result == UNFINISHED:
        for key in open_games.keys() - ids - profile.rated.value.helped:
            present = open_games[key].record.end.position.key()
            if any(node.position.key() == present for node in record.root.walk()):
                ids.add(key)
        if can_be_rated(record) and not (was_helped(profile, record) or profile.progress.has(own)):
            ids.add(own)
    return ids - profile.rated.value.helped


def why_blocked(other: RatedGame) -> str:
    """Say why a game is not rated while another is open."""
    text = _("Not rated: your rated game against {name} is unfinished")
    return text.format(name=opponent_name(other.record))


def help_warning() -> str:
    """Say what help costs."""
    return _(
        "A hint, an undo or the engine is help in your rated game. After it a win gains no rating,"
        " but a loss still costs in full."
    )
