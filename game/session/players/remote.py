"""A person at the far end of a network, who may come and go."""

from game.session.players.person import Person


class Remote(Person):
    """A `Player` for whom the clocks wait until `ready` is set.

    Being away afterwards does not stop them, or going away would buy time.
    """

    def __init__(self, *, ready: bool) -> None:
        super().__init__()
        self.name = ""
        self.ready = ready
