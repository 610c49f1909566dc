"""Cuts a record down to what APGN defines, for programs that read nothing more."""

import re

from game.i18n import _
from game.records import abalone, dates
from game.records.commands import prose
from game.records.errors import RecordError
from game.records.tokens import braced
from game.records.tree import COMMAND, Record
from game.rules.abalone import ABALONE
from game.rules.abalone.notation import PLAYSTRATEGY


def header(record: Record, notation: str) -> dict[str, str]:
    """Return APGN's own tags, or raise `RecordError` for what it cannot hold."""
    if record.game != ABALONE.name or notation == PLAYSTRATEGY:
        raise RecordError(_("APGN holds only Abalone games, in Aba-Pro or Nacre"))
    tags = abalone.header(record, notation)
    tags.pop("FEN", None)
    possible = dates.game_dates(record.tags)
    one_year = len({day[:4] for day in possible}) == 1
    date = possible[0][: 4 if possible[1:] else None].split("-") if one_year else []
    tags["Date"] = ".".join(date + ["????", "??", "??"][len(date) :])
    if "Plies" in tags:
        tags["Plies"] = str(record.end.ply)
    return {name: re.sub(r'["\\]', "'", value) for name, value in tags.items()}


def words(record: Record, notation: str) -> list[str]:
    """Return the main line and its comments. APGN has no variations, marks or drawings."""
    found = []
    for node in record.root.main_line():
        if node.parent:
            before = node.parent.position
            number = (record.root.position.side + node.ply + 1) // 2
            label = f"{number}. " if not before.side else "1... " if node.ply == 1 else ""
            found.append(label + before.write_move(node.move, notation))
        if said := prose(node):
            found.append(braced(said))
    return found


def lost_tags(record: Record) -> set[str]:
    """Return the tags that APGN has no place for, and `Date` if only its year is certain."""
    kept = {*abalone.header(record, ABALONE.notations[0]), "Format", dates.ORDER_TAG}
    if not dates.is_certain(record.tags):
        kept.remove("Date")
    return record.tags.keys() - kept


def has_marks(record: Record) -> bool:
    """Say whether the main line has marks, drawings, clock times or scores, which APGN lacks."""
    return any(
        node.annotations or COMMAND.search(" ".join(node.comments))
        for node in record.root.main_line()
    )


def left_out(record: Record) -> int:
    """Count the moves of a record's variations."""
    return sum(1 for _node in record.root.walk()) - record.end.ply - 1
