"""The id that a game keeps, whatever its file or its title becomes."""

import secrets

ID_TAG = "GameId"


def new_id() -> str:
    """Draw an id for a new game."""
    return secrets.token_hex(8)
