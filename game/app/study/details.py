"""Reads and changes a game's players, title, event, date and result."""

import datetime
import re

from game.app.study.commands import Detail, SetDetail
from game.records import Node, Record
from game.records.tree import RESULTS, UNFINISHED, UNKNOWN_PLAYER
from game.study.study import Study


def details_of(record: Record) -> dict[Detail, str]:
    """Return the details as their fields show them."""
    first, second = (name * (name != UNKNOWN_PLAYER) for name in record.players)
    names: tuple[Detail, ...] = "Title", "Event", "Date"
    tags = {name: record.tags.get(name, "") for name in names}
    return {"First": first, "Second": second, **tags, "Result": record.result}


def set_detail(study: Study, at: Node, command: SetDetail) -> None:
    """Change a detail. Undoing that returns to the node `at`."""
    match command:
        case SetDetail("First" | "Second" as name, text):
            study.rename(at, int(name == "Second"), text)
        case SetDetail("Title" | "Event" as name, text):
            study.tag(at, name, text)
        case SetDetail("Date", text) if (date := record_date(text)) is not None:
            study.tag(at, "Date", date)
        case SetDetail("Result", text) if text in (*RESULTS.values(), UNFINISHED):
            study.declare(at, text)


def record_date(text: str) -> str | None:
    """Spell a typed date as a record does, or return None if it is no date. A blank stays blank.

    The year comes first, and the month and the day may be left out.
    """
    if not (text := text.strip()):
        return ""
    found = re.fullmatch(r"(\d{4})(?:[-./ ](\d\d?|\?\?))?(?:[-./ ](\d\d?|\?\?))?", text, re.ASCII)
    if not found:
        return None
    parts = [(part or "??").zfill(2) for part in found.groups()]
    try:
        datetime.date(*(int(part.replace("??", "1")) for part in parts))
    except ValueError:
        return None
    return ".".join(parts)
