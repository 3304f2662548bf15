"""The text of a PDF, in paragraphs."""

import time
import unicodedata
from io import BytesIO
from itertools import pairwise

import regex

from evalconsole.engine.common import limits
from evalconsole.formats.problems import LimitError, Problem, UnreadableError

_HEADER = regex.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LIST_ITEM = regex.compile(r"[•◦▪‣●○■\p{Co}]|(?:[-–*]|\(?(?:\d{1,2}|[a-z])[.)]|\d+(?:\.\d+)+\.) ")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}:][\p{Pe}\p{Pf}\"']*$")
_LAST_CELL = regex.compile(r"\d ?[\p{Sc}%]?$")
_BROKEN_WORD = regex.compile(r"(?r)(\w+)[-‐\xad]$")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}、。，]")
_WORD = regex.compile(r"\w+")
_NARROWEST_PAGE = 60  # in characters; where every line is shorter, they are a list's or a table's


def is_pdf(data: bytes) -> bool:
    return bool(_HEADER.match(data))


def read_pdf(data: bytes, filename: str, deadline: float) -> tuple[str, str]:
    """Its text, and a warning if some pages have none. `deadline` is by `time.monotonic`."""
    from pypdf.errors import FileNotDecryptedError  # slow to load

    try:
        pages = _pages(data, filename, deadline)
    except UnreadableError:
        raise
    except FileNotDecryptedError:
        raise UnreadableError(Problem("This PDF is encrypted. Save a copy without its password.", filename)) from None
    except Exception as error:  # on a damaged file, pypdf raises errors of every kind
        raise UnreadableError(Problem("This PDF is damaged and cannot be read. Save it again.", filename)) from error
    if not any(pages):
        message = "This PDF holds no text: it may be a scan. Run it through text recognition (OCR), or paste its text."
        raise UnreadableError(Problem(message, filename))
    blank = pages.count([])
    warning = f"No text was found on {blank:,} of its {len(pages):,} pages. Scans and pictures are not read."
    return _paragraphs([line for page in pages for line in page]), warning if blank else ""


def _pages(data: bytes, filename: str, deadline: float) -> list[list[str]]:
    """The lines of each page, without its number."""
    from pypdf import PdfReader

    def check_time(*_: object) -> None:
        if time.monotonic() > deadline:
            message = f"Reading stopped at the limit of {limits.PDF_SECONDS} seconds. Upload fewer pages at a time."
            raise LimitError(Problem(message, filename))

    reader = PdfReader(BytesIO(data))
    if (count := len(reader.pages)) > limits.PDF_PAGES:
        message = f"This PDF has {count:,} pages, and the limit is {limits.PDF_PAGES:,}. Split it."
        raise UnreadableError(Problem(message, filename))
    pages = []
    for number, page in enumerate(reader.pages, start=1):
        text = page.extract_text(visitor_operand_before=check_time).translate(_LIGATURES)
        check_time()  # pypdf swallows what is raised inside an embedded drawing
        lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
        pages.append(lines[:-1] if lines[-1:] == [str(number)] else lines)
    return pages


def _paragraphs(lines: list[str]) -> str:
    """A PDF knows only lines. Those that end because the page's width ran out are joined."""
    widths = sorted(map(_width, lines))
    full = max(widths[len(widths) * 9 // 10], _NARROWEST_PAGE)
    words = set(_WORD.findall(" ".join(lines).casefold()))
    text = []
    for line, following in pairwise(lines):
        if _LIST_ITEM.match(following):
            text.append(f"{line}\n")
        elif _runs_on(line, following, full):
            text.append(_joined(line, following, words))
        else:
            text.append(f"{line}\n\n" if _SENTENCE_END.search(line) else f"{line}\n")
    return "".join([*text, lines[-1]])


def _runs_on(line: str, following: str, full: int) -> bool:
    if following.isdigit():  # probably the page's number
        return False
    if _SENTENCE_END.search(line):
        return _width(line) > 0.92 * full
    if following[0].islower():
        return _width(line) > 0.4 * full  # a column is narrower than the page
    return _width(line) > 0.8 * full and not _LAST_CELL.search(line)


def _joined(line: str, following: str, words: set[str]) -> str:
    """`line`, ready to be continued. A hyphen stays, as in "non-refundable", unless the word occurs without one."""
    if (head := _BROKEN_WORD.match(line)) and (tail := _WORD.match(following)):
        return line[:-1] if line[-1] == "\xad" or (head[1] + tail[0]).casefold() in words else line
    return line if _UNSPACED.match(line[-1]) and _UNSPACED.match(following) else f"{line} "


def _width(line: str) -> int:
    return len(line) + sum(unicodedata.east_asian_width(character) in "WF" for character in line)
