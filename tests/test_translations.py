import ast
import gettext
import io
from pathlib import Path
from string import Formatter

import pytest

import game
from game.i18n import system_language
from tests.support import RECORDS, blocus
from tools.assets.translations import TRANSLATED, catalogue, catalogue_path, compiled, messages


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    try:
        return {name for _, name, _, _ in Formatter().parse(text) if name}
    except ValueError:  # A message about a brace is not formatted.
        return set()


# The help texts, and those of the page's scripts.
GATHERED = {("app.py", "owner.help"), ("texts.py", "message")}


def test_every_translated_text_of_the_source_is_extracted():
    known = {forms(message.id)[0] for message in messages()}
    for path in Path(game.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
                text = node.args[0]
                extracted_elsewhere = (path.name, ast.unparse(text)) in GATHERED
                assert extracted_elsewhere or text.value in known, path


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_fields(code):
    translations = catalogue(code)
    assert {m.id for m in translations} == {m.id for m in messages()}, "run `make translations`"
    for message in filter(lambda m: m.id, translations):
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert translated, english
            assert fields(translated) == fields(english), english


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(code):
    shipped, due = (
        gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}
        for data in (
            catalogue_path(code).with_suffix(".mo").read_bytes(),
            compiled(catalogue(code)),
        )
    )
    assert shipped == due, "run `make translations`"


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "fr_BE.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "de:fr:en", "LANG": "de_CH.UTF-8"}, "fr"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_system_s_language(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == code


def test_the_terminal_speaks_french_but_files_and_the_protocol_do_not(store):
    game = blocus("play", "--terminal", "--size", 3, stdin="z9\nb2\nabandonner\n", LANGUAGE="fr")
    assert "L’ordinateur gagne (0-1). Vous avez abandonné." in game.stdout
    assert "pas sur le plateau" in game.stderr
    assert store.load(store.sequence).players == ("Player", "Computer")
    assert "ligne 9" in blocus("check", RECORDS / "illegal-move.apgn", LANGUAGE="fr").stderr
    assert (
        "illegal move"
        in blocus("engine", stdin="position startpos moves z9\n", LANGUAGE="fr").stdout
    )
