from engine_ext.rules import Game

class Blocus(Game):
    def __init__(self, weights: object, *, portable: bool = False) -> None: ...
