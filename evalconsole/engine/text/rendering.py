"""A reply as HTML that is safe on any page, with the claims that decided a verdict marked."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser
from itertools import groupby
from typing import Literal, NamedTuple

import nh3
import regex

from evalconsole.engine.schema.verdicts import Check
from evalconsole.engine.text.markup import HEADINGS, TAGS, to_html

MOST_CHARACTERS = 50_000  # a longer reply would hold its page up, and is shown as it was written

# A reply may neither forge a mark nor fold a part of itself away.
_CLEANER = nh3.Cleaner(
    tags=set(TAGS - {"mark", "details", "summary"}),
    attributes={"*": set(), "a": {"href"}, "img": {"alt"}, "ol": {"start"}}
    | {cell: {"colspan", "rowspan"} for cell in ("td", "th")},
    url_schemes={"http", "https", "mailto", "tel"},
    url_relative="deny",
    link_rel="noopener noreferrer nofollow",
    set_tag_attribute_values={"a": {"target": "_blank"}},
)
_STRUCK = {"del", "s", "strike"}
# A reply's headings stay out of the page's outline, and `del` and `ins` are left to the page's own differences.
_REPLACED = {
    **dict.fromkeys(HEADINGS, ('<div class="reply-heading">', "</div>")),
    **dict.fromkeys(_STRUCK, ("<s>", "</s>")),
    "ins": ("<u>", "</u>"),
    "table": ('<div class="reply-table" tabindex="0"><table>', "</table></div>"),
}
_ON_TOP = ["added", "unsupported", "missing", "changed"]  # of two marks on the same words, the later shows
_LIST_NUMBER = regex.compile(r"^\d+\.\s")


class Quote(NamedTuple):
    status: str  # a claim's
    text: str


@dataclass(frozen=True)
class Rendered:
    html: str
    is_plain: bool  # it reads just as it was written


class _Span(NamedTuple):
    start: int
    end: int
    status: str


def quotes_of(checks: Iterable[Check], side: Literal["expected", "actual"]) -> list[Quote]:
    quotes = (Quote(claim.status, getattr(claim, side)) for check in checks for claim in check.claims)
    return [quote for quote in dict.fromkeys(quotes) if quote.text]


def render(text: str, quotes: Sequence[Quote] = (), masked: "regex.Pattern[str] | None" = None) -> Rendered:
    """A quote that is not found is not marked. `masked` finds the placeholders that redaction left."""
    if len(text) > MOST_CHARACTERS:
        return Rendered(f'<p class="reply-unformatted">{escape(text)}</p>', is_plain=True)
    page = _Page()
    page.feed(_CLEANER.clean(to_html(text)))
    page.close()
    spans = [span for quote in quotes if (span := _find(quote, page))]
    spans.sort(key=lambda span: (span.status != "added", span.start - span.end, _ON_TOP.index(span.status)))
    spans += [_Span(*found.span(), "masked") for found in (masked.finditer(page.text) if masked else ())]
    return Rendered(page.html(spans).strip(), page.tags <= {"p", "br"} and page.text.split() == text.split())


class _Page(HTMLParser):
    """Sanitised HTML, taken apart into its text and the markup around that."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.tags: set[str] = set()
        self.links: list[str] = []
        self._parts: list[str | range] = []  # markup, or positions in `text`
        self._struck = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self.tags.add(tag)
        self._struck += tag in _STRUCK
        if tag == "img":  # loading it would tell its server who reads the page
            self._parts.append('<span class="reply-image">')
            self.handle_data(attributes.get("alt", ""))
            self._parts.append("</span>")
        elif len(start := attributes.get("start", "")) > 2:  # "1984. That was the year" would not fit the margin
            self._parts.append(f'<ol class="reply-inline" start="{escape(start)}">')
        else:
            self._parts.append(_REPLACED[tag][0] if tag in _REPLACED else self.get_starttag_text() or "")
        if link := attributes.get("href"):
            self.links.append(link.removeprefix("mailto:").removeprefix("tel:"))

    def handle_endtag(self, tag: str) -> None:
        self._struck -= tag in _STRUCK
        self._parts.append(_REPLACED[tag][1] if tag in _REPLACED else f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self._struck:  # taken back, so in no quote
            self._parts.append(escape(data))
        else:
            self._parts.append(range(len(self.text), len(self.text) + len(data)))
            self.text += data

    def html(self, spans: Sequence[_Span]) -> str:
        """Later spans cover earlier ones. A span that crosses tags becomes several marks, the first with its label."""
        covering: list[_Span | None] = [None] * len(self.text)
        for one in spans:
            covering[one.start : one.end] = [one] * (one.end - one.start)
        labelled: set[_Span] = set()
        pieces = []
        for part in self._parts:
            if isinstance(part, str):
                pieces.append(part)
                continue
            for span, positions in groupby(part, covering.__getitem__):
                words = escape("".join(self.text[at] for at in positions))
                if span and not (words.isspace() and "\n" in words):  # that is between blocks, where no mark may be
                    words = _mark(words, span.status, is_first=span not in labelled)
                    labelled.add(span)
                pieces.append(words)
        return "".join(pieces)


def _mark(html: str, status: str, *, is_first: bool) -> str:
    if status == "masked":
        return f'<mark class="masked">{html}</mark>'
    label = f' data-label="{status.capitalize()}"' if is_first else ""
    return f'<mark class="claim claim-{status}"{label}>{html}</mark>'


def _find(quote: Quote, page: _Page) -> _Span | None:
    """A judge reads where a link leads and the number that starts a list, which are not in the page's text."""
    without_links = quote.text
    for link in page.links:
        without_links = without_links.replace(f" ({link})", "")
    for wording in dict.fromkeys([quote.text, without_links, _LIST_NUMBER.sub("", without_links)]):
        if found := _locate(wording, page.text):
            return _Span(*found, quote.status)
    return None


def _locate(quote: str, text: str) -> tuple[int, int] | None:
    """By letters and digits alone. Of several places, the first that has whole words, and best the very same signs."""
    wanted, within = _letters(quote)
    letters, positions = _letters(text)
    if not wanted:
        return None
    places = []
    for found in regex.finditer(regex.escape(wanted), letters, overlapped=True):
        start, end = positions[found.start()], positions[found.end() - 1] + 1
        while end < len(text) and unicodedata.category(text[end]).startswith("M"):
            end += 1
        cuts_a_word = text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
        start -= _shared(reversed(quote[: within[0]]), reversed(text[max(start - within[0], 0) : start]))
        end += _shared(quote[within[-1] + 1 :], text[end : end + len(quote)])
        places.append((cuts_a_word, text[start:end] != quote, start, end))
    return min(places)[2:] if places else None


def _letters(text: str) -> tuple[str, list[int]]:
    """Each with its position in `text`. Decomposed, since that can be done a character at a time."""
    found = [
        (letter, at)
        for at, character in enumerate(text)
        for letter in unicodedata.normalize("NFKD", character).casefold()
        if letter.isalnum()
    ]
    return "".join(letter for letter, _ in found), [at for _, at in found]


def _shared(one: Iterable[str], other: Iterable[str]) -> int:
    """How many characters both begin with."""
    same = [left == right for left, right in zip(one, other, strict=False)]
    return [*same, False].index(False)
