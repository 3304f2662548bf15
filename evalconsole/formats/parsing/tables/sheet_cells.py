"""A workbook cell's value as the person typed it, as far as its number format says."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from openpyxl.utils.escape import unescape

_DIGITS_KEPT = 15  # by spreadsheets
_DIGITS = re.compile(r"[#0][#0,]*(?:\.([0#]+))?")
_CURRENCY = re.compile(r"\[\$([^-\]]*)[^\]]*\]")
_DECORATION = re.compile(r"\[[^\]]*\]|[_*].")
_DATE_PART = re.compile(r'"[^"]*"|\\.|AM/PM|y+|m+|d+|h+|s+', re.IGNORECASE)
# These stand for the reader's own regional format, so the file does not say what was typed.
_REGIONAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}


def cell_text(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case str():
            return unescape(value).replace("\r\n", "\n").replace("\r", "\n").strip()
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format)
        case datetime() | date() | time():
            return _moment(value, _pattern(_REGIONAL_DATES.get(number_format, number_format)))
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in number_format else "")
    return str(value)


def _pattern(number_format: str) -> str:
    return _DECORATION.sub("", _CURRENCY.sub(r'"\1"', number_format.split(";")[0]))


def _literal(part: str) -> str:
    return part.replace('"', "").replace("\\", "")


def _number(value: float, number_format: str) -> str:
    if abs(value) >= 10**_DIGITS_KEPT:
        is_exact = isinstance(value, int) and len(str(abs(value)).rstrip("0")) > _DIGITS_KEPT
        return str(value) if is_exact else f"{Decimal(value):.14E}"  # a form that readers warn of
    pattern = _pattern(number_format)
    exact = Decimal(f"{value:.15g}")
    if len(found := list(_DIGITS.finditer(pattern))) != 1 or "?" in pattern:
        return _in_mask(exact, pattern)
    digits = found[0]
    exact = (abs(exact) * (100 if "%" in pattern else 1)).normalize()
    # A format may show fewer decimals than were typed, and none of those is dropped.
    decimals = max((digits[1] or "").count("0"), len(f"{exact:f}".partition(".")[2]))
    whole, point, fraction = f"{exact:{',' if ',' in digits[0] else ''}.{decimals}f}".partition(".")
    shown = whole.zfill(digits[0].partition(".")[0].count("0")) + point + fraction
    before, after = _literal(pattern[: digits.start()]), _literal(pattern[digits.end() :])
    return f"{'-' if value < 0 else ''}{before}{shown}{after}".strip()


def _in_mask(number: Decimal, pattern: str) -> str:
    """Such as a telephone number in `000-0000`."""
    mask, digits = _literal(pattern), f"{number:f}"
    if not (digits.isdigit() and re.fullmatch(r"[-0 ()/+]+", mask) and len(digits) <= mask.count("0")):
        return digits
    return mask.replace("0", "{}").format(*digits.zfill(mask.count("0")))


def _moment(value: date | time, pattern: str) -> str:
    parts = [part[0].lower() for part in _DATE_PART.finditer(pattern) if part[0][0].isalpha()]
    if not parts:
        return value.isoformat()
    position = -1

    def shown(match: re.Match[str]) -> str:
        nonlocal position
        if not match[0][0].isalpha():
            return _literal(match[0])
        position += 1
        part = parts[position]
        after_hours, before_seconds = (
            position and parts[position - 1][0] == "h",
            "".join(parts[position + 1 :])[:1] == "s",
        )
        codes = {
            "a": "%p",
            "y": "%Y" if len(part) > 2 else "%y",
            "m": "%M" if after_hours or before_seconds else {3: "%b", 4: "%B"}.get(len(part), "%m"),
            "d": {3: "%a", 4: "%A"}.get(len(part), "%d"),
            "h": "%I" if "am/pm" in parts else "%H",
            "s": "%S",
        }
        text = value.strftime(codes[part[0]])
        return text.removeprefix("0") if len(part) == 1 else text

    return _DATE_PART.sub(shown, pattern).strip()
