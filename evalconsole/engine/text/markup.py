"""Reads Markdown and HTML as a chat window shows them."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING, Any

import regex

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = HEADINGS | {"blockquote", "br", "dd", "details", "div", "dl", "dt", "hr", "li", "ol", "p", "pre", "summary"}
_BLOCKS |= {"caption", "table", "tbody", "tfoot", "thead", "tr", "ul"}
_STRUCK = {"del", "s", "strike"}
TAGS = frozenset(
    _BLOCKS | _STRUCK | {"a", "b", "code", "em", "i", "img", "ins", "kbd", "mark", "small", "span", "strong", "sub"}
) | {"sup", "td", "th", "u"}

# Any other tag, such as <think> or <your name>, is part of what was said.
_NO_TAG = regex.compile(rf"<(?!/?(?:{'|'.join(TAGS)})(?:\s+[\w-]+\s*=[^<>]*)?\s*/?>)", regex.IGNORECASE)
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]|(?!\s)\p{Cc}")
_TYPOGRAPHY = str.maketrans("‘’ʼ“”„–—−‐", "'''\"\"\"----")


@dataclass(frozen=True, eq=False)
class Line:
    """A paragraph's line, a list item, a heading or a table's row."""

    text: str
    parent: "Line | None" = None  # the list item, introduction or heading that it stands under
    cells: tuple[tuple[str, str], ...] = ()  # of a table's row: (column heading, text)
    is_heading: bool = False  # also a table's header, and a line that is all bold


def to_html(text: str) -> str:
    """Holds only `TAGS`, but their attributes are as the text had them: sanitise it for a page."""
    return str(_parser().render(text))


def lines(text: str, *, links: bool = True, struck: bool = False) -> list[Line]:
    """With `links`, a link's address follows its words. With `struck`, what is struck out is kept."""
    reader = _Reader(links, struck)
    reader.feed(to_html(text))
    reader.close()
    reader.end_line()
    return reader.lines


def visible(text: str, **options: bool) -> str:
    return "\n".join(line.text for line in lines(text, **options))


def normalised(text: str) -> str:
    """On one line, without invisible characters and typographic variants."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).translate(_TYPOGRAPHY).split())


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to load

    def known_tags_only(_: Any, tokens: Any, index: int, *__: Any) -> str:
        return _NO_TAG.sub("&lt;", tokens[index].content)

    # Chat windows keep line breaks, and agents indent without meaning code.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    parser.disable(["code", "html_block", "reference"])
    parser.add_render_rule("html_inline", known_tags_only)
    return parser


class _Reader(HTMLParser):
    def __init__(self, links: bool, struck: bool) -> None:
        super().__init__()
        self._shows_links, self._shows_struck = links, struck
        self.lines: list[Line] = []
        self._text = ""
        self._heading: Line | None = None
        self._lead: Line | None = None  # the line that introduces the open list or table
        self._items: list[Line | None] = []  # the first line of each open list item
        self._columns: list[str] = []
        self._cells: list[str] | None = None
        self._link = self._number = ""
        self._bold: str | None = None  # the line's bold beginning
        self._struck = 0
        self._in_pre = self._is_header = self._numbered = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in _BLOCKS and self._text.strip() != self._number:
            self.end_line()
        if tag in ("ol", "ul", "table", "li", "tr", "td"):
            self._open_structure(tag, attributes)
        elif tag == "a" and self._shows_links:
            self._link = attributes.get("href", "").removeprefix("mailto:").removeprefix("tel:")
        elif tag in ("b", "strong") and not self._text.strip():
            self._bold = ""
        elif tag == "img":
            self._text += f" {attributes.get('alt', '')} "
        self._in_pre |= tag == "pre"
        self._struck += tag in _STRUCK and not self._shows_struck

    def _open_structure(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("ol", "ul", "table") and not self._items:
            self._lead = self.lines[-1] if self.lines and self.lines[-1].parent is self._heading else None
        if tag == "ol":
            # "1984. That was the year" and "3. Mai" look like lists, but lists start at 1.
            self._number = f"{attributes['start']}." if "start" in attributes and not self._numbered else ""
            self._text, self._numbered = f"{self._number} ", not self._number
        elif tag == "li":
            self._items.append(None)
        elif tag == "table":
            self._columns = []
        elif tag == "tr":
            self._cells, self._is_header = [], True
        elif tag == "td":
            self._is_header = False

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th") and self._cells is not None:
            self._cells.append(normalised(self._text))
            self._text = ""
        elif tag == "tr":
            self._end_row()
        elif tag in ("b", "strong") and self._bold == "":
            self._bold = self._text
        elif tag == "a" and self._link not in self._text:  # where a link leads is part of what it says
            self._text += f" ({self._link})"
        elif tag in _BLOCKS:
            self.end_line(is_heading=tag in HEADINGS)
        if tag == "li" and self._items:
            self._items.pop()
        self._in_pre &= tag != "pre"
        self._struck -= tag in _STRUCK and self._struck > 0

    def handle_data(self, data: str) -> None:
        first, *others = data.split("\n") if self._in_pre else [data]
        self._text += "" if self._struck else first  # what is struck out is taken back
        for other in others:
            self.end_line()
            self._text = other

    def end_line(self, *, is_heading: bool = False) -> None:
        if self._cells is not None:
            self._text += " "
        elif text := normalised(self._text):
            is_bold, self._text, self._bold = normalised(self._bold or "") == text, "", None
            line = self._add(Line(text, None if is_heading else self._parent, is_heading=is_heading or is_bold))
            self._heading = line if is_heading else self._heading

    def _end_row(self) -> None:
        cells, parent, self._cells = self._cells or [], self._parent, None
        if self._is_header and not self._columns:
            self._columns = cells
        if text := " | ".join(filter(None, cells)):
            headings = [] if cells is self._columns else self._columns
            self._add(Line(text, parent, tuple(zip(headings, cells, strict=False)), cells is self._columns))

    @property
    def _parent(self) -> Line | None:
        lead = self._lead if self._items or self._cells is not None else None
        return next(filter(None, [*reversed(self._items), lead]), self._heading)

    def _add(self, line: Line) -> Line:
        self.lines.append(line)
        if self._items and self._items[-1] is None:
            self._items[-1] = line
        return line
