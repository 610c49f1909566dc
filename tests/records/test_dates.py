import datetime
import subprocess
import sys

import pytest

from game.records import dates, read_text, splitting, write_record
from tests.support import blocus, club_game

FIRST_OF_FEBRUARY = [
    *("2016.02.01", "2016-2-1", "20160201", "2016/02/01", "2016-02-01T20:30:00Z", " 2016.02.01. "),
    *("1 Feb 2016", "01-Feb-16", "February 1st, 2016", "Mon, 1 Feb 2016 23:30:00 -0800"),
    *(
        "1er février 2016",
        "lundi 1 févr. 2016 à 14h30",
        "1 FEVRIER 2016",
        "Feb. 1, 2016",
        "2016.02.01 (round 2)",
        "2016 Feb 1",
    ),
]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((written, "2016-02-01") for written in FIRST_OF_FEBRUARY),
        *(
            (written, "2016-09-19")
            for written in ("19/09/2016", "9/19/2016", "19/09/16", "19.9.2016 10:00", "19-Sep-2016")
        ),
        *((written, "2016-09") for written in ("2016.09.??", "??/09/2016", "9/2016", "sept. 2016")),
        *(("2016.??.??", "2016"), ("2016", "2016"), ("05/05/99", "1999-05-05")),
        *((f"{time} 19.09.2016", "2016-09-19") for time in ("10.30", "10.30.00", "R1", "9h")),
        *(("10.30 2016.09.19", "2016-09-19"), ("19 Sep 2016 10.11.12", "")),
        *((f"R1 02/03/{year}", "2016-03-02 2016-02-03") for year in ("2016", "16")),
        *(("16.09.19", "2019-09-16 2016-09-19"), ("05/05/68", ""), ("31.12.99", "1999-12-31")),
        *(("01/02/2016", "2016-02-01 2016-01-02"), ("le 1/2/16 à 9h", "2016-02-01 2016-01-02")),
        *(
            (written, "")
            for written in (
                "????.??.??",
                "2016.13.01",
                "30/02/2016",
                "1 Feb",
                "30 Feb 2016",
                "1 Foo 2016",
                "Q3 2016",
                "42632",
                "19th of 2016",
                "2016-2017",
                "2011-12 season",
                "hier",
                "2 days ago",
            )
        ),
    ],
)
def test_what_a_date_can_mean(written, meant):
    assert " ".join(dates.readings(written)) == meant


@pytest.mark.parametrize(
    ("written", "rest"),
    [
        *(("16 Apr 2016", ""), ("20160416", ""), ("le mardi 1er mars 2016", "")),
        *(("16/04/16 16:04", "16 4"), ("2016.04.16 pm", "pm"), ("1 Feb 2016 2:30", "2 30")),
        *(("19/09/2016 (a)", "a"), ("matin 19/09/2016", "matin"), ("19/09/2016 à 14h30", "14 30")),
        *(("2016-09-19T10:00+02:00", "10 0 + 2 0"), ("2016-09-19T10:00-02:00", "10 0 2 0")),
    ],
)
def test_what_a_date_says_besides_its_day(written, rest):
    assert " ".join(dates.remainder(written)) == rest


def test_dates_in_figures_do_not_load_dateparser():
    code = (
        "import sys; from game.records.dates import readings as r;"
        "[*map(r, ['2016.09.19', '19/09/16', '01/02/2016', '????.??.??', ''])];"
        "sys.exit('dateparser' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("others", "meant"),
    [
        (["19/09/2016"], "2016.02.01"),
        (["09/19/2016"], "2016.01.02"),
        (["2016.09.19", "03/04/2016", "19 Sep 2016"], "2016.??.??"),
        (["19/09/2016", "09/19/2016"], "2016.??.??"),
    ],
)
def test_the_other_dates_of_a_file_settle_day_against_month(others, meant):
    first, *_ = read_text("".join(club_game("a1b2", Date=date) for date in ["01/02/2016", *others]))
    (alone,) = read_text(write_record(first))
    assert alone.tags["Date"] == "01/02/2016"
    assert f'[Date "{meant}"]' in write_record(alone, strict=True)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["16.09.19", "16.09.30", "16.10.02"], ["2016-09-19", "2016-09-30", "2016-10-02"]),
        (["16.09.19", "30.09.19"], ["2019-09-16", "2019-09-30"]),
        (["16.09.19", "16.10.02"], ["2019-09-16 2016-09-19", "2002-10-16 2016-10-02"]),
        (["16/09/30"], ["2016-09-30"]),
    ],
)
def test_a_short_year_may_come_first_and_is_never_in_the_future(monkeypatch, written, meant):
    class Today(datetime.date):
        today = classmethod(lambda cls: cls(2026, 12, 30))

    monkeypatch.setattr(dates, "date", Today)
    records = read_text("".join(club_game("a1b2", Date=date) for date in written))
    assert [" ".join(dates.game_dates(record.tags)) for record in records] == meant


def test_a_date_settles_those_of_later_windows(monkeypatch):
    monkeypatch.setattr(splitting, "MAX_GAME_LENGTH", 300)
    monkeypatch.setattr(splitting, "_WINDOW", 600)
    games = [club_game("a1b2", Date=date) for date in ["09/19/2016", *["01/02/2016"] * 20]]
    *_, last = splitting.split_games(games)
    assert last.date_order == "MDY"


def test_a_date_is_the_day_as_written_whatever_the_time_zones(tmp_path):
    for date in ("19 Sep 2016", "19 Sep 2016 23:30 -0500"):
        (file := tmp_path / "game.pgn").write_text(f'[Size "3"]\n[Date "{date}"]\n1. a1 *')
        assert blocus("library", "add", file, TZ="CET-1CEST").returncode == 0
    found = blocus("library", "find", "--since=2016-09-19", "--until=2016-09-19", TZ="CET-1CEST")
    assert len(found.stdout.splitlines()) == 2


def test_strict_apgn_claims_no_year_that_is_in_doubt():
    (record,) = read_text('[Date "16.09.19"]\n[Variant "standard"]\n1. a1b2 *')
    assert '[Date "????.??.??"]' in write_record(record, strict=True)
