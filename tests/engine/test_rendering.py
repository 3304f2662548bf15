import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from evalconsole.engine.text.markup import lines
from evalconsole.engine.text.rendering import MOST_CHARACTERS, Quote, render
from tests.support.agents.long_replies import ACTUAL, EXPECTED, HOSTILE


def marks(text, *quotes):
    html = render(text, [Quote("changed", one) if isinstance(one, str) else one for one in quotes]).html
    return re.findall(r"<mark[^>]*>(.*?)</mark>", html)


def markup_of(html):
    found, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.update([tag, *(f"{tag}.{name}" for name, _ in attributes)])
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    ("text", "quote", "marked"),
    [
        ("It costs **$1,194** in all.", "costs $1,194 in", ["costs ", "$1,194", " in"]),
        ("Pay $40, or 5% more.", "$40", ["$40"]),
        ("Gate 15 or gate 5.", "5", ["5"]),
        ("It is 1.50 or 150.", "150", ["150"]),
        ("DIE STRAẞE, ｎｏ ７", "die strasse, no 7", ["DIE STRAẞE, ｎｏ ７"]),
        ("Un cafe\u0301 noir", "café", ["cafe\u0301"]),
        ("ما اسم **المُرسل** إليه؟", "المُرسل إليه؟", ["المُرسل", " إليه؟"]),
        ("退款已经处理。", "已经", ["已经"]),
        ("Fish &amp; chips <3", "Fish & chips <3", ["Fish &amp; chips &lt;3"]),
        ("Now ~~$50~~ $40", "Now $40", ["Now ", " $40"]),
        ("1984. That was it", "1984. That was it", ["That was it"]),
        ("See [this](https://a.example/) now", "See this (https://a.example/) now", ["See ", "this", " now"]),
        (ACTUAL, "LN 204 | 08:15 | £24", ["LN 204", "08:15", "£24"]),
        ("It is free.", "It is not free.", []),
        ("It is free.", "...", []),
    ],
)
def test_a_quote_is_marked_where_a_reader_sees_it(text, quote, marked):
    assert marks(text, quote) == marked


@pytest.mark.parametrize("text", [EXPECTED, ACTUAL])
def test_every_line_that_a_judge_reads_can_be_marked(text):
    assert [line.text for line in lines(text) if not marks(text, line.text)] == []


def test_each_claim_is_named_once_and_a_harmless_one_never_covers_another():
    quotes = [Quote("unsupported", "Lunch is free."), Quote("added", "Lunch is free."), Quote("added", "Enjoy")]
    html = render("Lunch is **free**. Enjoy!", quotes).html
    assert re.findall('data-label="(.*?)"', html) == ["Unsupported", "Added"]


def test_hostile_markup_loses_all_that_could_act_load_or_pose_as_the_page():
    html = render(HOSTILE + " [a](data:text/html,x) [b](/logout/) <style>*{}</style> <iframe src=x>").html
    assert markup_of(html) == {"p", "div", "span", "span.class", "a", "a.rel", "a.target"}
    assert [text for text in ("&lt;script&gt;", "&lt;style&gt;", "Chart", "Cover", "Forged") if text not in html] == []


@given(st.lists(st.sampled_from([*re.split("(?<=[ >])", HOSTILE), *"<>\"'`*[]()|\n", '<a href="http://x/>'])))
@example(["<script>", "\n", "= "])  # a heading
def test_no_mix_of_markup_and_marks_lets_an_attribute_through(pieces):
    html = render("".join(pieces), [Quote("added", "Win Chart"), Quote("changed", "script")]).html
    # The renderer's own wrappers, which no piece spells out. Any other attribute of a div still fails.
    found = markup_of(re.sub('<div class="reply-(heading"|table" tabindex="0")>', "<div>", html))
    attributes = {"a.href", "a.rel", "a.target", "span.class", "mark.class", "mark.data-label"}
    assert {name for name in found if "." in name or name in {"script", "img"}} <= attributes


def test_a_link_opens_elsewhere_and_tells_nothing():
    html = render("[Times](https://rail.example/?a=1&b=2)").html
    assert 'href="https://rail.example/?a=1&amp;b=2" target="_blank" rel="noopener noreferrer nofollow"' in html


@pytest.mark.parametrize(
    ("text", "is_plain"), [("2 < 3.\n\nYes & no.", True), ("**Yes**", False), ("A &amp; B", False)]
)
def test_plain_text_needs_no_raw_text_beside_it(text, is_plain):
    assert render(text).is_plain is is_plain


def test_a_huge_reply_is_shown_whole_as_text():
    assert render("<b>" * MOST_CHARACTERS).html.count("&lt;b&gt;") == MOST_CHARACTERS
