"""How common a word is and how it is usually written, read from the frequencies in a model's vocabulary."""

import json
from pathlib import Path

_WORD_START = "▁"
_UNKNOWN = -20.0  # log probability; the rarest entries have about -16
_EMPTY_WORDS = 50  # the commonest say next to nothing


class Lexicon:
    def __init__(self, tokenizer: Path) -> None:
        pieces = json.loads(tokenizer.read_bytes())["model"]["vocab"]
        self._scores: dict[str, float] = {piece[1:]: score for piece, score in pieces if piece.startswith(_WORD_START)}
        ranked = sorted(self._scores.values())
        self._rarest, self._common = ranked[0], ranked[-_EMPTY_WORDS]

    def weight(self, word: str) -> float:
        """How much a word in lower case says: 0 for "the", 1 for a number or a word that the vocabulary lacks."""
        score = max(self._scores.get(form, _UNKNOWN) for form in (word, word.capitalize()))
        return min(max((self._common - score) / (self._common - self._rarest), 0), 1) if word.isalpha() else 1

    def capital_odds(self, word: str) -> float:
        """The log odds that the word is written with a capital: high for "Boston", below 0 for "Ticket"."""
        capital = max(self._scores.get(form, _UNKNOWN) for form in (word.capitalize(), word.upper()))
        return capital - self._scores.get(word.lower(), _UNKNOWN)

    def knows(self, word: str) -> bool:
        return any(form in self._scores for form in (word.lower(), word.capitalize(), word.upper()))
