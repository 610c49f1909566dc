"""Reads dates as people write them, in English and French, as `2016-09-19` or a part of that."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

ORDER_TAG = "DateOrder"
"""Says how to read a date such as `01/02/2016`: one of `ORDERS`, or `?` if nothing tells."""
ORDERS = ("DMY", "MDY")
TAGS = ("Date", "UTCDate")

_LONGEST = 80
_GAP = r"(?: ?[-./–] ?| )"
_PART = r"(\d\d?|\?\??)"
_YEAR_FIRST = re.compile(rf"([12]\d{{3}})(?:{_GAP}{_PART}(?:{_GAP}{_PART})?)?(?(3)(?![\d:])|\.?$)")
"""Anything, such as a time, may follow a day. Nothing may follow a year or a month."""
_COMPACT = re.compile(r"([12]\d{3})(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = re.compile(rf"[^\d?]*+{_PART}{_GAP}{_PART}{_GAP}(\d{{4}}|\d\d)(?![\d:h])")
_MONTH_AND_YEAR = re.compile(rf"{_PART}{_GAP}(\d{{4}})")
_DAY_AND_NAME = re.compile(r"(\d\d?)(?:er)?[- ]([^\W\d]{3,9})\.?[- ](\d{4})")
_NAME_AND_DAY = re.compile(r"([^\W\d]{3,9})\.? (\d\d?),? (\d{4})")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_DAY_AND_MONTH_IN_A_TAG = re.compile(
    rf"\[ ?(?:\w{{0,9}})date[^\d\]\n]{{1,30}}+(\d\d?){_GAP}(\d\d?){_GAP}\d\d", re.IGNORECASE
)


@lru_cache(maxsize=16384)
def readings(text: str) -> tuple[str, ...]:
    """Return the dates that a text can mean: none, one, or two (day first, then month first)."""
    text = " ".join(text.split())[:_LONGEST]
    if found := _YEAR_FIRST.match(text) or _COMPACT.match(text):
        ways = [_iso(*found.groups())]
    elif found := _YEAR_LAST.match(text):
        one, other, year = found.groups()
        if len(year) == 2:
            year = ("19" if int(year) >= 69 else "20") + year  # As `strptime` does.
        ways = [_iso(year, other, one), _iso(year, one, other)]
        if not one.isdecimal():  # In `??/09/2016`, it is the day that is unknown.
            del ways[1]
        elif not other.isdecimal():
            del ways[0]
    elif found := _MONTH_AND_YEAR.fullmatch(text):
        ways = [_iso(found[2], found[1], None)]
    elif found := _DAY_AND_NAME.fullmatch(text):
        ways = [_with_month_name(found[3], found[2], found[1])]
    elif found := _NAME_AND_DAY.fullmatch(text):
        ways = [_with_month_name(found[3], found[1], found[2])]
    else:
        ways = [_in_words(text)] if re.search(r"\d", text) and re.search("[a-zA-Z]", text) else []
    return tuple(dict.fromkeys(filter(None, ways)))


def written(tags: Mapping[str, str]) -> str:
    """Return a game's date as its record spells it."""
    return next(filter(None, map(tags.get, TAGS)), "")


def game_dates(tags: Mapping[str, str]) -> tuple[str, ...]:
    """Return the dates that a game may have. Of one that cannot be read, only the year counts."""
    found, order = readings(written(tags)), tags.get(ORDER_TAG)
    if len(found) == 2 and order in ORDERS:
        return (found[ORDERS.index(order)],)
    return found or tuple(_YEAR.findall(written(tags))[:1])


def is_certain(tags: Mapping[str, str]) -> bool:
    """Say whether a game's date is read in full, and in one way only."""
    return bool(readings(written(tags))) and len(game_dates(tags)) == 1


def shown(tags: Mapping[str, str]) -> str:
    """Return a game's date for a screen: as it is written, unless it is certain."""
    return game_dates(tags)[0] if is_certain(tags) else written(tags).strip("?. ")


def remainder(text: str) -> list[str]:
    """Return what a date says besides the day that it is read as, such as a time or a round."""
    if not (found := readings(text)):
        return []
    numbers = [run.lstrip("0") for run in re.findall(r"\d+", text)]
    parts = [part.lstrip("0") for part in found[0].split("-")]
    spellings = [(parts[0], parts[0][2:].lstrip("0"), found[0].replace("-", "")), *zip(parts[1:])]
    head = numbers[:3]
    for ways in spellings:
        if used := [way for way in ways if way in head]:
            head.remove(used[0])
    last_words = re.findall(r"[^\W\d]{2,}", re.split(r"\d", text.lower())[-1])
    return [*filter(None, head), *numbers[3:], *last_words]


def orders_in(text: str) -> set[str]:
    """Return the orders that the date tags of a text prove: `19/09/2016` has its day first."""
    pairs = {(int(one), int(other)) for one, other in _DAY_AND_MONTH_IN_A_TAG.findall(text)}
    return {ORDERS[pair[1] > 12] for pair in pairs if 1 <= min(pair) <= 12 < max(pair) <= 31}


def _iso(year: str, month: str | None, day: str | None) -> str:
    """Join the parts of a date as far as they are known, or return nothing if it is impossible."""
    known = [int(part) if part and part.isdecimal() else 0 for part in (year, month, day)]
    try:
        whole = date(known[0], known[1] or 1, known[2] or 1).isoformat()
    except ValueError:
        return ""
    return whole[: 4 if not known[1] else 10 if known[2] else 7]


def _with_month_name(year: str, name: str, day: str) -> str:
    """Read a date with a month's name, calling the slow dateparser once for each name."""
    month = "".join(readings(f"{name} 2000"))[5:7]
    return _iso(year, month, day) if month else ""


def _in_words(text: str) -> str:
    """Read a date that names its month."""
    from dateparser.timezone_parser import pop_tz_offset_from_string  # noqa: PLC0415

    try:
        found = _parser().get_date_data(pop_tz_offset_from_string(text)[0])  # The day as written.
    except (ValueError, OverflowError):
        return ""
    if not found.date_obj:
        return ""
    whole = found.date_obj.date().isoformat()
    if found.period == "month":
        return whole[:7]
    # dateparser takes `Q3 2016` for the first of July.
    return whole if found.date_obj.day in map(int, re.findall(r"\d+", text)) else ""


@cache
def _parser() -> "DateDataParser":
    """Make a parser whose answers depend on neither today's date nor the time zone."""
    from dateparser.date import DateDataParser  # noqa: PLC0415 - it takes a third of a second

    return DateDataParser(
        languages=["en", "fr"],
        settings={
            "DATE_ORDER": "DMY",
            "PARSERS": ["absolute-time"],
            "REQUIRE_PARTS": ["year", "month"],
            "TIMEZONE": "UTC",  # It cannot read a local zone such as `TZ=CET-1CEST`.
            "RELATIVE_BASE": datetime.fromisoformat("2000-01-01"),
        },
    )
