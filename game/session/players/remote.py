"""A person at the far end of a network, who may come and go."""

from game.session.players.person import Person


class Remote(Person):
    """A `Player` who is not ready until first connected, so that no clock runs before that.

    Being away afterwards does not stop the clock, or going away would buy time.
    """

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.name = name
        self.ready = False
