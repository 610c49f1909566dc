"""Brings each catalogue up to date with the source, and compiles it: `make translations`."""

import io
from pathlib import Path

import typer
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import game
from game.app.page import texts
from game.cli.app import app, documented
from game.i18n import LANGUAGES
from game.resources import ASSETS

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def messages() -> Catalog:
    """Return every message of the source and the page, and every help text of the command."""
    found, source = Catalog(), Path(game.__file__).parent
    for _file, _line, message, _comments, _context in extract_from_dir(source):
        found.add(message if isinstance(message, str) else tuple(map(str, message[:2])))
    for text in texts.messages(texts.FOLDER, texts.EDITION_FOLDER):
        found.add(text)
    for owner in documented(typer.main.get_command(app)):
        found.add(owner.help)
    return found


def catalogue_path(code: str) -> Path:
    """Return the file that translators edit."""
    return ASSETS / "locale" / f"{code}.po"


def catalogue(code: str) -> Catalog:
    """Read a language's translations."""
    with catalogue_path(code).open("rb") as file:
        return read_po(file)


def compiled(translations: Catalog) -> bytes:
    """Return the file that the game reads."""
    write_mo(file := io.BytesIO(), translations)
    return file.getvalue()


def main() -> None:
    """Add new messages, drop old ones, compile, and count what is left to translate."""
    for code in TRANSLATED:
        translations, path = catalogue(code), catalogue_path(code)
        translations.update(messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, translations, width=100, no_location=True, ignore_obsolete=True)
        path.with_suffix(".mo").write_bytes(compiled(catalogue(code)))
        missing = [m for m in translations if m.id and not (m.string and all(m.string))]
        print(f"{path.name}: {len(missing)} of {len(translations)} messages to translate")


if __name__ == "__main__":
    main()
