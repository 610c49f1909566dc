"""The manual's examples run, and its links lead somewhere."""

import doctest
import json
import re

import pytest

from tests.support import ENGINE, ROOT, blocus, manual_bot

PAGES = [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def test_the_api_s_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "api.md"), False, encoding="utf-8")
    assert (failed, tried > 15) == (0, True)


@pytest.mark.parametrize("start", ["--size=5", "--layout=belgian --goal=1"])
def test_the_bot_plays_whole_games_and_loses(bot, start):
    report = blocus("match", bot, ENGINE, "--games=2", "--nodes=3000", "--json", *start.split())
    report = json.loads(report.stdout)
    assert (report["engines"][0], report["games"], report["forfeits"]) == ("Greedy", 2, {})
    assert report["losses"]


@pytest.mark.parametrize("start", ["--size=5", "--layout=belgian --goal=1"])
def test_the_tree_search_plays_whole_games(tmp_path, bot, start):
    search = manual_bot(tmp_path, "MCTS")
    report = blocus("match", search, bot, "--games=2", "--movetime=5", "--json", *start.split())
    report = json.loads(report.stdout)
    assert (report["engines"], report["games"], report["forfeits"]) == (["MCTS", "Greedy"], 2, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in slugs, f"{name}#{anchor}"
