"""Searches long texts for the passages that bear on a reply."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log

from evalconsole.engine.text.sentences import sentences, stems

_PASSAGE = 300  # characters
_WORTH_ANOTHER = 0.4  # the weight of a fairly common word


def relevant(query: str, texts: Sequence[str], *, characters: int) -> list[str]:
    """The best passages that fit, in their own order. Each sentence of the query gets its turn."""
    if sum(map(len, texts)) <= characters:
        return [text for text in texts if text.strip()]
    passages = [passage for text in texts for passage in split(text)]
    rankings = [ranked(sentence, passages) for sentence in sentences(query)]
    chosen = set()
    for index in dict.fromkeys(index for same_rank in zip(*rankings, strict=True) for index in same_rank):
        characters -= len(passages[index])
        if characters < 0:
            break
        chosen.add(index)
    return [passages[index] for index in sorted(chosen)]


def ranked(query: str, passages: Sequence[str]) -> list[int]:
    """The passages' indexes, first those that have most of the query's rare words."""
    wanted = frozenset(stems(query))
    shared = [wanted & _terms(passage) for passage in passages]
    counts = Counter(term for terms in shared for term in terms)
    scores = [sum(log(1 + len(passages) / counts[term]) for term in sorted(terms)) for terms in shared]
    return sorted(range(len(passages)), key=lambda index: -scores[index])


def covering(terms: Mapping[str, float], passages: Sequence[str], most: int) -> list[str]:
    """The fewest that have most of the weighted stems between them. Of two that add as much, the earlier is taken."""
    chosen: list[str] = []
    left = dict(terms)
    while passages and len(chosen) < most:
        gains = [sum(weight for term, weight in left.items() if term in _terms(passage)) for passage in passages]
        if chosen and max(gains) < _WORTH_ANOTHER:
            break
        chosen.append(passages[gains.index(max(gains))])
        left = {term: weight for term, weight in left.items() if term not in _terms(chosen[-1])}
    return chosen


@lru_cache(maxsize=2048)  # every turn of a run searches the same documents
def split(text: str) -> tuple[str, ...]:
    return tuple(_passages(sentences(text)))


def _passages(parts: list[str]) -> Iterator[str]:
    passage = ""
    for part in parts:
        if passage and len(passage) + len(part) > _PASSAGE:
            yield passage
            passage = ""
        passage = f"{passage} {part}".lstrip()
    if passage:
        yield passage


@lru_cache(maxsize=10_000)
def _terms(passage: str) -> frozenset[str]:
    return frozenset(stems(passage))
