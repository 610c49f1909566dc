"""The words for an offer or an absence across a network, for the window and the terminal alike."""

import math
from typing import NamedTuple

from game.app.game.messages import Proposal, State
from game.i18n import _
from game.records import Record
from game.rules import Side
from game.session.narration import player_name


class OfferWords(NamedTuple):
    """What is said of an offer: to the other side, to its maker, and when it is declined."""

    asked: str
    waiting: str
    declined: str


def offer_words(offer: Proposal, name: str = "") -> OfferWords:
    """Word an offer that someone of a name has made."""
    asked, waiting, declined = {
        "draw": (
            _("{name} offers a draw"),
            _("You have offered a draw"),
            _("The draw is declined"),
        ),
        "take-back": (
            _("{name} asks to take a move back"),
            _("You have asked to take a move back"),
            _("The move stands"),
        ),
        "rematch": (
            _("{name} wants a rematch"),
            _("You have asked for a rematch"),
            _("The rematch is declined"),
        ),
    }[offer]
    return OfferWords(asked.format(name=name), waiting, declined)


def absence(state: State, record: Record, claim_in: float) -> str:
    """Say what comes of the side to move being away, to whoever is reading."""
    name, wait = (
        player_name(record, state.mover.other),
        "{}:{:02}".format(*divmod(math.ceil(claim_in), 60)),
    )
    if state.you == state.mover.other:
        text = _("You can claim the game in {time}") if claim_in else _("You can claim the game")
    else:
        text = (
            _("{name} can claim the game in {time}") if claim_in else _("{name} can claim the game")
        )
    return text.format(name=name, time=wait)


def clocks_wait(state: State, record: Record) -> str:
    """Say whom the clocks wait for after a restart of the server, if they do."""
    if not (state.left and state.claim_wait and state.running is None) or all(state.present):
        return ""
    absent = Side(state.present.index(False))
    return _("The clocks wait for {name}").format(name=player_name(record, absent))
