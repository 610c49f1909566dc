"""Abalone: push six of the opponent's marbles off a hexagonal board."""

from collections.abc import Mapping
from dataclasses import replace

from game.rules.abalone.notation import NOTATIONS
from game.rules.abalone.position import EJECTIONS_TO_WIN, SIDE_LETTERS, AbalonePosition
from game.rules.options import Option, plain
from game.rules.position import Game, Position

__all__ = ["ABALONE", "AbalonePosition"]

_LAYOUTS = {
    "standard": "sssss/ssssss/2sss2/8/9/8/2SSS2/SSSSSS/SSSSS",
    "belgian": "ss1SS/sssSSS/1ss1SS1/8/9/8/1SS1ss1/SSSsss/SS1ss",
    "german_daisy": "5/ss2SS/sss1SSS/1ss2SS1/9/1SS2ss1/SSS1sss/SS2ss/5",
    "dutch_daisy": "ss1SS/sSsSsS/1ss1SS1/8/9/8/1SS1ss1/SsSsSs/SS1ss",
    "swiss_daisy": "5/ss2SS/sSs1SsS/1ss2SS1/9/1SS2ss1/SsS1sSs/SS2ss/5",
    "alien": "S1S1S/1SssS1/1SsSsS1/3SS3/9/3ss3/1sSsSs1/1sSSs1/s1s1s",
    "the_wall": "2s2/6/1sssss1/ssssssss/9/SSSSSSSS/1SSSSS1/6/2S2",
    "domination": "5/s4S/ss3SS/ssss1SSS/3S1S3/SSS1ssss/SS3ss/S4s/5",
    "infiltration": "1SsS1/1SSSS1/1SsSsS1/1S4S1/9/1s4s1/1sSsSs1/1ssss1/1sSs1",
}

_LAYOUT_NAMES = {
    **{plain(layout): layout for layout in _LAYOUTS},
    **dict.fromkeys(("classic", "classical", "classique", "default", "normal"), "standard"),
    **dict.fromkeys(("belge", "belgium"), "belgian"),
    **dict.fromkeys(("hollandaise", "neerlandaise"), "dutch_daisy"),
    **dict.fromkeys(("mur", "thewall"), "the_wall"),
    "allemande": "german_daisy",
    "suisse": "swiss_daisy",
    "alienattack": "alien",
}


LAYOUT = Option(
    "layout", tuple(_LAYOUTS), "standard", lambda text: _LAYOUT_NAMES.get(plain(text), text)
)
GOAL = Option("goal", tuple(str(n + 1) for n in range(EJECTIONS_TO_WIN)), str(EJECTIONS_TO_WIN))


def _with_goal(start: Position, chosen: Mapping[str, str]) -> Position:
    """Lower the goal by starting both scores above zero, which any engine or record accepts."""
    assert isinstance(start, AbalonePosition)
    head_start = EJECTIONS_TO_WIN - int(chosen[GOAL.name])
    return replace(start, score=(head_start, head_start))


ABALONE = Game(
    name=AbalonePosition.game,
    option=LAYOUT.name,
    starts={name: AbalonePosition.from_fen(f"{rows} 0 0 b") for name, rows in _LAYOUTS.items()},
    default_variant=LAYOUT.default,
    tournament_variant="belgian",
    side_letters=SIDE_LETTERS,
    parse=AbalonePosition.from_fen,
    notations=NOTATIONS,
    has_draws=True,
    options=(LAYOUT, GOAL),
    adjust=_with_goal,
)
