"""Reads dates as people write them, in English and French, as `2016-09-19` or a part of that."""

import re
import sys
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

from game.words import folded

ORDER_TAG = "DateOrder"
"""Says how to read a date such as `01/02/2016`: one of `ORDERS`, or `?` if nothing tells."""
ORDERS = ("DMY", "MDY", "YMD")
TAGS = ("Date", "UTCDate")

_LONGEST = 80
_GAP = r"(?: ?[-./–] ?| )"
_PART = r"(\d\d?|\?\??)"
_YEAR_FIRST = re.compile(rf"([12]\d{{3}})(?:{_GAP}{_PART}(?:{_GAP}{_PART})?)?(?(3)(?![\d:])|\.?$)")
"""Anything, such as a time, may follow a day. Nothing may follow a year or a month."""
_COMPACT = re.compile(r"([12]\d{3})(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = re.compile(
    rf"[^\d?]*+(?<![^\W\d]){_PART}({_GAP}){_PART}{_GAP}(\d{{4}}|\d\d(?!{_GAP}\d{{4}}))(?![\d:h])"
)
_THREE_NUMBERS = re.compile(r"(?<!\d)(?=((?:\d{4}|\d\d?)([-./])\d\d?\2(?:\d{4}|\d\d?))(?![\d:h]))")
_MONTH_AND_YEAR = re.compile(rf"{_PART}{_GAP}(\d{{4}})")
_DAY_AND_NAME = re.compile(r"(\d\d?)(?:er)?[- ]([^\W\d]{3,9})\.?[- ](\d{4})")
_NAME_AND_DAY = re.compile(r"([^\W\d]{3,9})\.? (\d\d?),? (\d{4})")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_DATE_TAG = re.compile(r"\[ ?\w{0,9}date\b([^\]\n]{1,90})", re.IGNORECASE)
_DETAIL = re.compile(r"\d+|\+|(?!(?<=\d)(?:(?:er|st|nd|rd|th)\b|[th]\d))(?<![^\W\d])[^\W\d]+")
"""A number, a plus sign, or a word other than the letters of `1er`, `14h30` and `19T10`."""
_MONTHS = """
    january february march april may june july august september october november december
    janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"""
_WEEKDAYS = """
    monday tuesday wednesday thursday friday saturday sunday
    lundi mardi mercredi jeudi vendredi samedi dimanche"""
_FILLERS = ("le", "the", "of", "on", "at", "à")


@lru_cache(maxsize=16384)
def readings(text: str) -> tuple[str, ...]:
    """Return the dates that a text can mean, in the sequence of `ORDERS` if there are several."""
    text = _from_date(text)
    if found := _YEAR_FIRST.match(text) or _COMPACT.match(text):
        ways = [_iso(*found.groups())]
    elif _YEAR_LAST.match(text):
        ways = list(_by_order(text).values())
    elif found := _MONTH_AND_YEAR.fullmatch(text):
        ways = [_iso(found[2], found[1], None)]
    elif found := _DAY_AND_NAME.fullmatch(text):
        ways = [_with_month_name(found[3], found[2], found[1])]
    elif found := _NAME_AND_DAY.fullmatch(text):
        ways = [_with_month_name(found[3], found[1], found[2])]
    else:
        ways = [_in_words(text)] if re.search(r"\d", text) and re.search("[a-zA-Z]", text) else []
    return tuple(dict.fromkeys(filter(None, ways)))


def today() -> str:
    """Return today's date as a record writes it."""
    return date.today().strftime("%Y.%m.%d")


def written(tags: Mapping[str, str]) -> str:
    """Return a game's date as its record spells it."""
    return next(filter(None, map(tags.get, TAGS)), "")


def game_dates(tags: Mapping[str, str]) -> tuple[str, ...]:
    """Return the dates that a game may have. Of one that cannot be read, only the year counts."""
    text = written(tags)
    if len(found := readings(text)) > 1:
        past = _not_future(_by_order(_from_date(text)))
        settled = past.get(tags.get(ORDER_TAG, ""))
        found = (settled,) if settled else tuple(dict.fromkeys(past.values())) or found
    return found or tuple(_YEAR.findall(text)[:1])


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
    details = [part.lstrip("0") or "0" for part in _DETAIL.findall(text.lower())]
    year, *month_and_day = (part.lstrip("0") for part in found[0].split("-"))
    if (compact := found[0].replace("-", "")) in details:
        read = [compact]
    else:
        read = [year if year in details else str(int(year) % 100), *month_and_day]
        if month_and_day and (names := [word for word in details if _is_in(_MONTHS, word)]):
            read[1] = names[0]
    for part in read:
        if part in details:
            details.remove(part)
    return [part for part in details if part not in _FILLERS and not _is_in(_WEEKDAYS, part)]


def orders_in(text: str) -> set[str]:
    """Return the orders that the date tags of a text prove: `19/09/2016` has its day first."""
    each = (_not_future(_by_order(_from_date(value))) for value in set(_DATE_TAG.findall(text)))
    return {order for ways in each for order, day in ways.items() if len(ways) == 1 and day[7:]}


def _from_date(text: str) -> str:
    """Drop what precedes a date in figures, such as the time in `10.30 19.09.2016`."""
    text = " ".join(text.split())[:_LONGEST]
    has_year = _YEAR.search(text)
    for found in _THREE_NUMBERS.finditer(text):
        before = _DETAIL.findall(text[: found.start()].lower())
        if _YEAR.search(found[1]) or not (has_year or any(_is_in(_MONTHS, w) for w in before)):
            return text[found.start() :]
    return text


def _by_order(text: str) -> dict[str, str]:
    """Return the date that three numbers give in each order that is possible."""
    if not (found := _YEAR_LAST.match(text)):
        return {}
    one, gap, other, last = found.groups()
    year = _full_year(last)
    ways = {"DMY": _iso(year, other, one), "MDY": _iso(year, one, other)}
    if not one.isdecimal():  # In `??/09/2016`, it is the day that is unknown.
        del ways["MDY"]
    elif not other.isdecimal():
        del ways["DMY"]
    elif len(one + other + last) == 6 == 3 * len(last) and (gap != "/" or not _not_future(ways)):
        ways["YMD"] = _iso(_full_year(one), other, last)  # With slashes it is too rare to doubt.
    ways = {order: day for order, day in ways.items() if day}
    return ways if len(last) == 4 or _not_future(ways) else {}


def _not_future(ways: dict[str, str]) -> dict[str, str]:
    """Keep the readings that are no later than tomorrow, which it may be in another time zone."""
    latest = (date.today() + timedelta(days=1)).isoformat()
    return {order: day for order, day in ways.items() if day and day <= latest}


def _full_year(year: str) -> str:
    """Give a year of two digits its century, as `strptime` does."""
    return year if len(year) == 4 else ("19" if int(year) >= 69 else "20") + year


def _is_in(names: str, word: str) -> bool:
    """Say whether a word is one of some names, or an abbreviation of one."""
    return len(word) > 2 and f" {folded(word)}" in names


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
    if sys.platform == "emscripten":
        return ""  # dateparser is too large for the browser edition.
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
