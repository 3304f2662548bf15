"""What the list's search looks in.

The text is folded here, since SQLite knows the cases of ASCII letters only, and PostgreSQL those of its locale.
"""

import re
import unicodedata
from collections.abc import Iterator

from apps.cases.usage import names_used
from apps.core.database import storable
from evalconsole.engine.schema.cases import Case, GoalStep, Golden, Scenario

MOST_WORDS = 32
MOST_ROWS = 1000  # of a data table
_ACCENTS = re.compile("[\u0300-\u036f]")  # of Latin, Greek and Cyrillic; other scripts' marks make other words
_LOOK_ALIKES = str.maketrans({"’": "'", "‘": "'", "ı": "i"})
_QUOTES = '"“”„«»'


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", storable(text)).casefold())
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters)).translate(_LOOK_ALIKES)


def words_of(query: str) -> list[str]:
    """Each must occur somewhere, also within a word, since some languages write no spaces."""
    words = (word.strip(f"{_QUOTES},") or word for word in folded(query).split())
    return list(dict.fromkeys(words))[:MOST_WORDS]


def search_text(case: Case) -> str:
    """Each word once, which keeps the column of a long conversation short."""
    texts = [case.name, case.notes, *case.tags, *names_used(case)["tool"], *_said(case)]
    texts += [cell for row in case.table.rows[:MOST_ROWS] for cell in row] if case.table else []
    return " ".join(dict.fromkeys(folded(" ".join(texts)).split()))


def _said(case: Case) -> Iterator[str]:
    if isinstance(case, Golden):
        yield from (sent.text or sent.event or sent.dtmf or "" for turn in case.turns for sent in turn.inputs)
    elif isinstance(case, Scenario):
        yield from (case.goal, *(fact.value for fact in case.facts))
    else:
        for step in case.steps:
            yield step.goal
            yield step.user_information if isinstance(step, GoalStep) else getattr(step, "text", step.label)
