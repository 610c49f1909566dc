"""A short lesson on each kind of mistake, and on the dangers of an opening."""

from typing import NamedTuple

from game.coach.lessons import abalone, blocus
from game.coach.lessons.examples import Example, ExampleExercise, examples_of
from game.coach.motifs import motifs
from game.i18n import _

_MOTIF_TEXTS = {"blocus": blocus.texts, "abalone": abalone.texts}


class MotifLesson(NamedTuple):
    """A few positions on one subject."""

    title: str
    exercises: list[ExampleExercise]


def motif_lessons(game: str) -> dict[str, MotifLesson]:
    """Return a game's lessons by name: the opening's, if it has one, then each motif's."""
    examples: dict[str, list[Example]] = {}
    for example in examples_of(game):
        examples.setdefault(example.lesson, []).append(example)
    lessons, texts = {}, _MOTIF_TEXTS[game]()
    if dangers := examples.get(abalone.DAISY):
        lessons[abalone.DAISY] = _on_the_daisy(dangers)
    for name, motif in motifs(game).items():
        if name in examples:
            lessons[name] = _on_a_motif(motif.label, *texts[name], examples[name])
    return lessons


def _on_a_motif(title: str, idea: str, advice: str, examples: list[Example]) -> MotifLesson:
    """Show a motif in the first example, and ask the player to avoid it in each."""
    first, *others = examples
    watch = _("See what {move} does, then find a better move.").format(move=first.played.move)
    shown = ExampleExercise(first, title, f"{idea} {watch}", advice, demonstrated=True)
    task = " ".join((_("Find a good move."), advice))
    asked = (ExampleExercise(each, title, task, demonstrated=False) for each in others)
    return MotifLesson(title, [shown, *asked])


def _on_the_daisy(examples: list[Example]) -> MotifLesson:
    """Show each of the Belgian Daisy's dangers, under the moves that lead to it."""
    exercises = []
    for example, text in zip(examples, abalone.daisy_dangers().values(), strict=True):
        heading = _("After {moves}").format(moves=" ".join(example.opening))
        exercises.append(ExampleExercise(example, heading, text, demonstrated=True))
    return MotifLesson(_("Dangers in the Belgian Daisy"), exercises)
