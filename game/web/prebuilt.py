"""The page of the browser edition, with all that it needs to draw home before Python is up."""

from msgspec import json

from game.app.page import texts
from game.i18n import LANGUAGES, speaking
from game.web.screens.base import Services
from game.web.screens.home import HomeScreen


def files() -> dict[str, str]:
    """Return the site's generated files, by name. The player's folder must be empty."""
    languages = {}
    for code in LANGUAGES:
        with speaking(code):
            languages[code] = {
                "words": texts.translations(texts.FOLDER, texts.EDITION_FOLDER),
                "refusals": texts.refusals(),
                "home": json.decode(json.encode(HomeScreen(Services()).state())),
            }
    template = (texts.EDITION_FOLDER / "index.html").read_text(encoding="utf-8")
    data = texts.script_data({"languages": languages, "words": {}})
    return {"index.html": template.replace("{data}", data)}
