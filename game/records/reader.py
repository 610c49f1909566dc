"""Reads records: tries each reading that the tags allow, and never guesses between two."""

import gc
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from game import words
from game.i18n import _
from game.records import dates, dialects
from game.records.decoding import BLOCK, STRAY_BYTE, Decoder, FileText, with_plain_line_ends
from game.records.errors import MAX_BYTES, MAX_FAULTS, MAX_GAMES, RecordError, too_big
from game.records.headings import Headings, with_shared_headings
from game.records.raw import RawGame
from game.records.replay import MAX_WARNINGS, MisreadError, Replay
from game.records.scanner import Scanner
from game.records.splitting import split_games
from game.records.tags import Hints, Reading, Tags
from game.records.tokens import Token
from game.records.tree import Record

Entry = Record | RecordError
"""A game of a file, or what is wrong with it."""

NO_HINTS = Hints()


def read_file(path: Path, hints: Hints = NO_HINTS) -> Iterator[Entry]:
    """Yield each game of a file, or its fault, as it is read. There is at least one entry."""
    return read_games(split_file(path), hints, str(path))


def read_text(text: str, hints: Hints = NO_HINTS, source: str = "") -> Iterator[Entry]:
    """Yield each game of a text, or its fault. A bare position is a game without moves."""
    pieces = (text[at : at + BLOCK] for at in range(0, len(text), BLOCK))
    decoder = Decoder(text.assumed if isinstance(text, FileText) else "")
    return read_games(_split(with_plain_line_ends(pieces), decoder), hints, source)


def read_bytes(data: bytes, source: str = "") -> Iterator[Entry]:
    """Yield each game of a part of a file, or its fault."""
    decoder = Decoder()
    try:
        pieces = with_plain_line_ends(decoder.decode(io.BytesIO(data)))
        yield from read_games(_split(pieces, decoder), NO_HINTS, source)
    except RecordError as error:
        yield RecordError(error.reason, source=source)


def read_numbered(path: Path, number: int, hints: Hints = NO_HINTS) -> Entry:
    """Return one game of a file, counted from 1, without replaying the others."""
    count = 0
    for count, (raw, shared) in enumerate(with_shared_headings(split_file(path)), start=1):
        if count == number or (raw.error and raw.end < 0):
            return _read_game(raw, shared, hints, str(path))
    reason = _("there is no game {number}: the last is number {count}")
    return RecordError(reason.format(number=number, count=count), source=str(path))


def split_file(path: Path) -> Iterator[RawGame]:
    """Yield a file's games unreplayed. An error that stops the reading is a last, bad game."""
    decoder = Decoder()
    try:
        yield from _split(_pieces(path, decoder), decoder)
    except RecordError as error:
        yield RawGame("", 0, 1, error=error)


def load_text(path: Path) -> FileText:
    """Return all of a file's text, or raise `RecordError`."""
    decoder = Decoder()
    text = FileText("".join(_pieces(path, decoder)))
    text.assumed = decoder.assumed
    return text


def _split(pieces: Iterable[str], decoder: Decoder) -> Iterator[RawGame]:
    """Yield the games of a decoder's text, marking those that depend on an assumed encoding."""
    for raw in split_games(pieces):
        text = raw.text[raw.offset : raw.end]
        if decoder.assumed and (not text.isascii() or "\\x" in text):
            raw.encoding = decoder.assumed
        if not text.isascii() and (stray := STRAY_BYTE.search(text)):
            reason = _(
                "the file begins in UTF-8, but this game is in another encoding: put it in a file"
                " of its own"
            )
            raw.error, raw.doubtful = raw.fault(reason, raw.offset + stray.start()), False
        yield raw


def _pieces(path: Path, decoder: Decoder) -> Iterator[str]:
    """Yield a file's text a block at a time, or raise `RecordError`."""
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MAX_BYTES:
                raise RecordError(too_big())
            yield from with_plain_line_ends(decoder.decode(file))
    except OSError as error:
        raise RecordError(words.os_error(error), source=str(path)) from error
    except RecordError as error:
        error.source = str(path)
        raise


def collect_garbage_rarely() -> None:
    """Make garbage collection rare, which speeds up reading many games."""
    gc.freeze()
    gc.set_threshold(20_000)


def read_games(games: Iterable[RawGame], hints: Hints, source: str) -> Iterator[Entry]:
    """Replay some games, unless they are too many or too many in a row cannot be played."""
    faults, warned = 0, False
    for count, (raw, shared) in enumerate(with_shared_headings(games)):
        if count == MAX_GAMES or faults == MAX_FAULTS:
            reason = _(
                "reading stops after {games:,} games, or {faults:,} in a row that cannot be played"
            )
            yield RecordError(reason.format(games=MAX_GAMES, faults=MAX_FAULTS), raw.line, source)
            return
        if warned:  # One warning about the encoding is enough for a file.
            raw.encoding = ""
        entry = _read_game(raw, shared, hints, source)
        warned |= bool(raw.encoding) and isinstance(entry, Record)
        faults = faults + (not raw.error) if isinstance(entry, RecordError) else 0
        yield entry


def _read_game(raw: RawGame, shared: list[Token], hints: Hints, source: str) -> Entry:
    """Replay one game. Where a semicolon may or may not open a comment, the rules decide."""
    ways = [raw]
    if raw.doubtful:
        scanner = Scanner(raw.text[raw.offset : raw.end], raw.line, separated=True)
        if len(separated := list(islice(scanner, 2))) == 1:
            ways.insert(0 if raw.separated else 1, separated[0])
    read, errors = [], []
    for way in ways:
        try:
            read.append(_record(way, shared, hints))
        except RecordError as error:
            errors.append(RecordError(error.reason, error.line, source))
    if not read:
        return errors[0]
    record, _misnumberings = min(read, key=lambda pair: pair[1])
    if raw.encoding:
        reason = _(
            "this file is not Unicode, so it is read as {encoding}. If its names look wrong, save"
            " it as UTF-8"
        )
        record.warnings += (RecordError(reason.format(encoding=raw.encoding)),)
    if raw.date_order and len(dates.readings(dates.written(record.tags))) > 1:
        record.tags.setdefault(dates.ORDER_TAG, raw.date_order)
    for warning in record.warnings:
        warning.source = source
    return record


def _record(raw: RawGame, shared: list[Token], hints: Hints) -> tuple[Record, int]:
    """Return a game's record, and how many of its move numbers are wrong."""
    if raw.error:
        raise raw.error
    tags = Tags(raw)
    headings = Headings(raw, tags, dialects.tagged_start(tags), hints, shared)
    tiers = dialects.readings(tags, headings.start, headings.hints)
    try:
        replay = _only_reading(raw, tiers)
    except RecordError as error:
        raise headings.explained(error) from None
    headings.check(replay.root.position)
    if start := headings.with_goal(replay.root.position):
        try:
            replay = _only_reading(raw, [[Reading(start, replay.notation)]])
        except RecordError as error:
            raise headings.explained(error, by_goal=True) from None
    record, misnumberings = dialects.record_of(tags, replay.root), replay.misnumbered()
    if (lost := raw.text.find("\ufffd", raw.offset, raw.end)) >= 0:
        tags.warnings.append(raw.fault(_("some characters cannot be read"), lost))
    record.warnings = (*tags.warnings, *misnumberings, *islice(replay.hidden_moves(), MAX_WARNINGS))
    return record, len(misnumberings)


def _only_reading(raw: RawGame, tiers: list[list[Reading]]) -> Replay:
    """Return the tree that every legal reading agrees on."""
    failures = []
    for tier in tiers:
        legal = []
        for reading in tier:
            try:
                legal.append(Replay(raw, reading))
            except MisreadError as failure:
                failures.append(failure.with_traceback(None))
        # From one start, the notations never give the same text two legal meanings.
        starts = {replay.root.position for replay in legal}
        if len(starts) > 1:
            raise raw.fault(dialects.ambiguity(starts))
        if legal:
            return legal[0]
    raise max(failures, key=MisreadError.progress).described(raw)
