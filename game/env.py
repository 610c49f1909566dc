"""Both games as PettingZoo environments. They need the extra `rl`."""

import math
import random
import time
from typing import Any

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("game.env needs the extra `rl`: pip install '.[rl]' in a checkout") from error

from game.engine import Board
from game.engine.backends import backend_class
from game.engine.game_specs import ENGINE_GAMES
from game.engine.levels import SECONDS_PER_MOVE
from game.engine.search import Limits, StopSignal
from game.engine.ugi.options import Options
from game.engine.ugi.searches import Searcher
from game.rules import DEFAULT_GAME, GAMES, Move, Position, Side
from game.rules.abalone.position import EJECTIONS_TO_WIN
from game.rules.cell import STRIDE
from game.rules.outcome import QUIET_PLIES_TO_DRAW

AGENTS = ("player_0", "player_1")
PLANES = 6
RENDER_MODES = ("human", "ansi")

Observation = dict[str, NDArray[Any]]


def env(
    game: str = DEFAULT_GAME,
    *,
    opponent: int | None = None,
    opponent_first: bool = False,
    render_mode: str | None = None,
    **options: str | int,
) -> AECEnv:
    """Return an environment for a game with some options, such as `size=7`.

    Given a rating as `opponent`, our engine plays one side, and the other is the only agent.
    """
    if game not in GAMES:
        raise ValueError(f"the games are {' and '.join(GAMES)}, not {game!r}")
    ratings = ENGINE_GAMES[game].scale.ratings
    if opponent is not None and opponent not in ratings:
        raise ValueError(f"opponent takes a rating from {ratings[0]} to {ratings[-1]}")
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode takes {' or '.join(RENDER_MODES)}, not {render_mode!r}")
    engine = None if opponent is None else Opponent(int(opponent), Side(not opponent_first))
    return OrderEnforcingWrapper(GameEnv(GAMES[game].start(**options), engine, render_mode))


def planes(position: Position, side: Side) -> NDArray[np.float32]:
    """Return what a side observes, by a cell's letter, its digit and the plane.

    The planes are: its pieces, the opponent's, the cells that exist, its score, the opponent's,
    and how near the game is to a draw without ejections.
    """
    own, foe, tiles, own_score, foe_score, quiet = ENGINE_GAMES[position.game].state(position)
    if side != position.side:
        own, foe, own_score, foe_score = foe, own, foe_score, own_score
    size = len(position.rows)
    seen = np.empty((size, size, PLANES), np.float32)
    for plane, cells in enumerate((own, foe, tiles)):
        bits = np.unpackbits(np.frombuffer(cells.to_bytes(16, "little"), "u1"), bitorder="little")
        seen[:, :, plane] = bits[: size * STRIDE].reshape(size, STRIDE)[:, :size]
    scores = own_score / EJECTIONS_TO_WIN, foe_score / EJECTIONS_TO_WIN
    seen[:, :, 3:] = *scores, quiet / QUIET_PLIES_TO_DRAW
    return seen


class Opponent:
    """Our engine at a rating, searching in this process."""

    def __init__(self, rating: int, side: Side, seed: int = 0) -> None:
        self.side, self._rating, self._seed = side, rating, seed
        self._searcher = Searcher(backend_class())

    def __reduce__(self) -> tuple[Any, ...]:
        return Opponent, (self._rating, self.side, self._seed)  # A copy gets its own searcher.

    def new_game(self, seed: int) -> None:
        """Forget the last game."""
        self._searcher.backend.clear()
        self._seed = seed

    def choose(self, history: list[Position]) -> Move:
        """Return the move for the last position of a game."""
        game = history[-1].game
        nodes = round(ENGINE_GAMES[game].scale.skills[-1].nodes)
        return self._searcher.choose(
            history,
            Limits(nodes=nodes, seconds=SECONDS_PER_MOVE),
            Options(game, rating=self._rating, seed=self._seed),
            StopSignal(),
            lambda _report: None,
            time.monotonic(),
            # With no time limit a seed repeats its games, but Python would take minutes a move.
            slowdown=math.inf if self._searcher.backend.name == "native" else 1,
        )


class GameEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types.
    """A game whose actions are those of its `board`. A win earns 1, and a loss -1."""

    def __init__(self, start: Position, opponent: Opponent | None, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"{start.game}_v1",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.board, self.render_mode = Board(start), render_mode
        self._start, self._opponent, self._chance = start, opponent, random.Random()
        self.possible_agents = [AGENTS[s] for s in Side if not opponent or s != opponent.side]
        shape, count = planes(start, start.side).shape, self.board.action_count
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance.seed(int(seed))
        self.board, self.agents = Board(self._start), list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self._opponent:
            self._opponent.new_game(self._chance.getrandbits(63))
        self._hand_over()

    def observe(self, agent: str) -> Observation:
        side, mask = Side(AGENTS.index(agent)), np.zeros(self.board.action_count, np.int8)
        if side == self.board.side:
            mask[self.board.legal_actions()] = 1
        return {"observation": planes(self.board.position(), side), "action_mask": mask}

    def step(self, action: int) -> None:
        """Play an action. One that is masked raises `IllegalMoveError`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self.board.push(action)
            self._hand_over()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.board, end="\n\n")
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing: there is no window or process."""

    def _hand_over(self) -> None:
        """Let the opponent answer, then select the next agent, and reward the end of the game."""
        board, opponent = self.board, self._opponent
        if opponent and board.side == opponent.side and not board.outcome():
            board.push(board.action(opponent.choose(board.history())))
        outcome = board.outcome()
        winner = None if not outcome or outcome.winner is None else AGENTS[outcome.winner]
        self.rewards = {a: (1.0 if a == winner else -1.0) if winner else 0.0 for a in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(outcome))
        self.agent_selection = self.agents[board.side % len(self.agents)]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
