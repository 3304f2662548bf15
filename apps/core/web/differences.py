"""Two texts side by side, with what differs marked."""

import re
from difflib import SequenceMatcher

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

MOST_WORDS = 4000  # comparing is quadratic; longer texts are shown unmarked
_TOKENS = re.compile(r"\w+(?:[.,:'’]\w+)*\s*|\W\s*")


def marked_words(before: str, after: str) -> tuple[SafeString, SafeString]:
    old, new = _TOKENS.findall(before), _TOKENS.findall(after)
    if len(old) + len(new) > MOST_WORDS:
        return escape(before), escape(after)
    left, right = [], []
    matcher = SequenceMatcher(a=[word.strip() for word in old], b=[word.strip() for word in new], autojunk=False)
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        left.append(_span("".join(old[old_start:old_end]), "del", change != "equal"))
        right.append(_span("".join(new[new_start:new_end]), "ins", change != "equal"))
    return mark_safe("".join(left)), mark_safe("".join(right))


def _span(text: str, tag: str, differs: bool) -> SafeString:
    words = text.rstrip()
    if not differs or not words:
        return escape(text)
    return format_html("<{0}>{1}</{0}>{2}", tag, words, text[len(words) :])
