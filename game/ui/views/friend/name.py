"""The field in which a player gives a name to a friend."""

from collections.abc import Callable

from game.app.game.commands import NameRequest
from game.net.client.remote_game import RemoteGame
from game.storage.settings import LONGEST_NAME
from game.ui.context.services import Services
from game.ui.widgets.text_field import TextField


def name_field(services: Services, seat: Callable[[], RemoteGame | None]) -> TextField:
    """Return a field that keeps the name in the settings, and sends it if a seat is connected."""

    def rename(name: str) -> None:
        services.change_settings(names=(name, services.settings.names[1]))
        if (remote := seat()) and remote.connected:
            remote.send(NameRequest(name))

    return TextField(services.settings.names[0], changed=rename, limit=LONGEST_NAME)
