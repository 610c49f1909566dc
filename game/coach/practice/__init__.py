"""Spaced repetition of the player's own mistakes, and of their repertoires."""

from game.coach.practice.deck import Deck, Due, due
from game.coach.practice.mistakes import add_mistakes, add_review

__all__ = ["Deck", "Due", "add_mistakes", "add_review", "due"]
