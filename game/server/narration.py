"""The words for an offer across a network, for the window and the terminal alike."""

from typing import NamedTuple

from game.i18n import _
from game.server.messages import Proposal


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
