"""The words of an English text that carry its meaning."""

from functools import lru_cache

from evalconsole.engine.text.sentences import words

_FUNCTION_WORDS = """
a about above after again all also am an and another any are as at be because been before being below between both but
by can cannot could did do does down during each either for from had has have he her here hers him his how i if in into
is it its just let may me might mine more most must my neither no nor not now of off ok okay on once one only onto or
other our ours out over per please shall she should since so some such than that the their them then there these they
this those though through to too under until up upon us very via was we well were what when where whether which while
who whom whose why will with within without would yes yet you your yours d ll m re s t ve
"""
_FUNCTION = frozenset(_FUNCTION_WORDS.split())


def is_function_word(word: str) -> bool:
    return word.lower().partition("'")[0] in _FUNCTION or word.lower().endswith("n't")


def content_stems(text: str) -> list[str]:
    kept = " ".join(word for word in text.split() if not word.lower().endswith("n't"))
    return [_stem(word) for word in words(kept) if word not in _FUNCTION]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    import snowballstemmer  # slow to load, and the built-in user imports this module into every run

    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer must not be shared between threads
