"""A person who plays over a network, and may disconnect."""

from game.session.players.person import Person


class Remote(Person):
    """A `Player` for whom the clocks wait until `ready` is set.

    A later disconnection does not stop the clocks, or leaving would gain time.
    """

    def __init__(self, *, ready: bool) -> None:
        super().__init__()
        self.name = ""
        self.ready = ready
