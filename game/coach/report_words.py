"""Puts a report's figures into words, for the window and the terminal."""

from game import words
from game.coach.commentary import percent
from game.coach.players import Player
from game.coach.report import Example, MotifCost, PlayerReport, Tally
from game.i18n import _, ngettext
from game.rules import Side


def side_title(game: str | None, side: Side) -> str:
    """Name the games on one side, by its colour if they are all of Blocus or all of Abalone."""
    if game:
        return _("As {side}").format(side=words.side_name(game, side))
    return _("As second player") if side else _("As first player")


def counts(tally: Tally) -> tuple[str, str, str, str]:
    """Spell the games won, drawn, lost and without a result."""
    return (
        ngettext("{count} won", "{count} won", tally.won),
        ngettext("{count} drawn", "{count} drawn", tally.drawn),
        ngettext("{count} lost", "{count} lost", tally.lost),
        _("{count} without a result").format(count=tally.unknown),
    )


def score(tally: Tally) -> str:
    """Spell a score with its interval, or say that it cannot be told."""
    if tally.too_few or tally.score is None:
        return _("too few games to tell")
    share, low, high = map(percent, (tally.score, *tally.interval))
    return _("{score}, likely between {low} and {high}").format(score=share, low=low, high=high)


def tally_line(tally: Tally) -> str:
    """Spell all of a tally."""
    won, drawn, lost, unknown = counts(tally)
    parts = won, drawn * bool(tally.drawn), lost, unknown * bool(tally.unknown)
    return f"{', '.join(filter(None, parts))} · {score(tally)}"


def times(motif: MotifCost) -> str:
    """Say how often a motif came up."""
    return ngettext("once", "{count} times", motif.count)


def frequency(motif: MotifCost) -> str:
    """Say how often a motif came up, and in how many games."""
    if motif.count == 1:
        return times(motif)
    return ngettext(
        "{times} in one game", "{times} in {count} games", len(motif.games), times=times(motif)
    )


def trend(motif: MotifCost) -> str:
    """Say how a motif has changed."""
    return {
        "rarer": _("rarer lately"),
        "steady": _("no clear change"),
        "commoner": _("commoner lately"),
        None: _("too few for a trend"),
    }[motif.trend]


def coverage(report: PlayerReport, left_out: int) -> str:
    """Say how many games a report is made of."""
    parts = [ngettext("{count} game", "{count} games", report.games)]
    if left_out:
        parts.append(ngettext("{count} left out", "{count} left out", left_out))
    return " · ".join([*parts, ngettext("{count} reviewed", "{count} reviewed", report.reviewed)])


def where(example: Example) -> str:
    """Say which game an example is from."""
    against = _("Against {name}").format(name=example.opponent)
    return " · ".join(filter(None, (against, example.date)))


def no_games(player: Player) -> str:
    """Say why a player has no report."""
    if player.local:
        return _(
            "You have no games yet. Those that you play will be here, and so will imported games"
            " under your name in the settings."
        )
    return _("{name} is on both sides of every game that has this name").format(name=player.name)


def no_motifs(reviewed: int, unreviewed: int) -> str:
    """Say why a report lists no motif."""
    if unreviewed:
        return _("The mistakes will be here as the games are reviewed.")
    if reviewed:
        return _("The reviews found no mistake of a known kind.")
    return _("There is no finished game to review.")


def rules() -> list[tuple[str, str]]:
    """Explain each kind of figure."""
    scores = _(
        "The share of the points, in the games that have a result. With too few games,"
        " the score is not known to within 20 points, with 95% confidence."
    )
    openings = _("The first move of each side. Turned or mirrored openings count together.")
    costs = _("A longer bar means more winning chances given away.")
    trends = _(
        "The latest half of the reviewed games, 50 at most, against the earlier ones. It takes 20"
        " dated games and 10 such mistakes, and a change is named only with 95% confidence."
    )
    return [
        (_("Games"), _("A game is left out if it does not show which side was the player's.")),
        (_("Score"), scores),
        (_("Openings"), openings),
        (_("Cost"), costs),
        (_("Trend"), trends),
    ]
