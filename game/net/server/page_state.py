"""Runs a `GameController` for one connection, whose page draws what it gives."""

from collections import deque

from msgspec import Raw, json
from msgspec.structs import asdict

from game.app import gestures
from game.app.game.commands import LookRequest, MoveRequest, SeatRequest
from game.app.game.controller import GameController
from game.app.game.friend import FriendSource
from game.app.game.messages import Past, State
from game.app.interface import Notice
from game.app.page import scenes
from game.records import Record, write_record
from game.session.descriptions import headline, reason


class PageState:
    """A `Link` with no network in between. The room itself takes the seat's requests."""

    ended: str | None = None
    unanswered: MoveRequest | None = None
    connected, age, lost_for = True, 0.0, 0.0

    def __init__(self, state: State, record: Record, *, with_gestures: bool) -> None:
        self.state, self.record = state, record
        self.notices: deque[str] = deque()
        self._with_gestures = with_gestures
        self._game = FriendSource(self)
        self._controller = GameController(self._game)

    def poll(self) -> None:
        pass

    def send(self, request: SeatRequest) -> None:
        """Do nothing: a page sends its requests to the room, never to this controller."""

    def update(self, state: State, record: Record) -> Raw:
        """Take a new state, and return its field `page`."""
        self.state, self.record = state, record
        self._controller.tick(0)
        return self._page()

    def look(self, request: LookRequest, state: State, record: Record) -> Past:
        """Look back, or return to the game."""
        self.state, self.record = state, record
        self._controller.handle(request)
        node = self._controller.node(request.ply)
        return Past(node.ply, scenes.scene(node), self._page())

    def _page(self) -> Raw:
        """Encode the controller's state, with what the page cannot work out without the rules."""
        controller, game = self._controller, self._game
        shown = controller.state()
        node = controller.node(shown.ply)
        page = asdict(shown) | {
            "game": self.record.game,
            "scene": scenes.scene(node),
            "notices": [event for event in controller.take_events() if isinstance(event, Notice)],
            "why_wait": game.why_wait(),
            "cut_off": game.cut_off(0),
        }
        if shown.may_move and self._with_gestures:
            page["gestures"] = gestures.table(node.position)
            page["previews"] = scenes.previews(node.position)
        if shown.over:
            record, outcome, verdict = self.record, game.outcome, game.verdict()
            if self.state.overruled:
                outcome = (record := self.state.as_ruled()).outcome()
                verdict = headline(record, outcome, self.state.you), reason(record, outcome)
                page["heading"], page["caption"] = verdict
            page["winner"], page["verdict"] = outcome.winner if outcome else None, verdict
            page["record"] = write_record(record)  # It can be saved after the host has left.
        return Raw(json.encode(page))
