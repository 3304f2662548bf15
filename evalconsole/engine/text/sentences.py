"""Sentences and words, in any script."""

import unicodedata

import regex

# Scripts that put no spaces between words are read a character at a time.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
LETTER = rf"(?:(?!{_UNSPACED})[\p{{L}}\p{{M}}])"
WORD = regex.compile(rf"{_UNSPACED}\p{{M}}*|(?=[\p{{L}}\p{{N}}])(?:{LETTER}|\p{{N}})+")

_MAX_SENTENCE = 400  # characters; a longer one is read in parts
_PART = regex.compile(rf"\S.{{0,{_MAX_SENTENCE}}}(?= |$)|\S{{1,{_MAX_SENTENCE}}}")
_FOOTNOTE = r"\[\^?\d{1,3}(?:, ?\d{1,3}){0,9}\]"  # stays with the sentence before it
# A full stop ends no sentence after an initial, a title ("Dr.") or a day's number ("3. Mai"), nor before lower case.
_SENTENCE_END = regex.compile(
    r"(?<=[\p{Sentence_Terminal}--[.]][\")]?)(?: +|(?<=[。।]|\p{Han}.|\p{Hiragana}.)(?=\w))"
    r"|(?<!\b(?:\p{L}|\p{Lu}[\p{Ll}--[aeiouy]]{1,2}|vs|No)\.|(?:^|\b(?i:am|den|vom|zum|der) )\d\d?\.)(?<=\.[\")]?) +"
    rf"(?![\p{{Ll}}\d(]|{_FOOTNOTE})|(?<=\p{{Ll}}{{4}}\.) +(?!{_FOOTNOTE})|(?<=\.(?: ?{_FOOTNOTE})+) +(?=\p{{Lu}})"
    r"|(?<=\p{Ll}{3}[.!?])(?=\p{Lu}[\p{Ll} ])",
    regex.V1,
)
_OPTIONAL_MARKS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Arabic}\p{Hebrew}])\p{M}+")
_QUESTION = regex.compile(r"[?؟]\W*$")


def sentences(text: str) -> list[str]:
    found = (sentence for line in text.splitlines() for sentence in _SENTENCE_END.split(line))
    return [part.strip() for sentence in found for part in _PART.findall(sentence) if WORD.search(part)]


def is_question(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence))


def words(text: str) -> list[str]:
    """In lower case, without accents or vowel marks that writers may leave out."""
    bare = text if text.isascii() else _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text))
    return WORD.findall(bare.casefold())


def stems(text: str) -> list[str]:
    """The beginnings of the words: most languages inflect at the end, and no dictionary is needed."""
    return [word[:5] if word.isalpha() else word for word in words(text)]


def spaced(identifier: str) -> str:
    """The words of `sendEmail` or `send_email`."""
    return regex.sub(r"[\W_]+|(?<=\p{Ll})(?=\p{Lu})", " ", identifier).strip().lower()
