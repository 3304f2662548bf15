"""Which conversation each span of a trace belongs to, as far as the spans that have arrived can say."""

from collections.abc import Callable, Iterator, Sequence

from evalconsole.formats.traces.spans import Kind, Span


def conversations_in(trace: Sequence[Span], digest: Callable[[str], str]) -> dict[str, str]:
    """By span id. It is empty for work that the user never sees, and the trace's own where no span names one."""
    by_id = {span.id: span for span in trace}
    tools = [span for span in trace if span.kind is Kind.TOOL]
    lines = {span.id: [span, *_ancestors(span, by_id, tools)] for span in trace}
    seen = [span for span in trace if not any(_hides(outer, span) for outer in lines[span.id][1:])]
    named = [span.conversation for span in sorted(seen, key=lambda span: span.order) if span.conversation]
    usual = named[0] if named else digest(trace[0].trace)
    found = dict.fromkeys(by_id, "")
    for span in seen:
        found[span.id] = next((one.conversation for one in lines[span.id] if one.conversation), usual)
    return found


def _hides(outer: Span, inner: Span) -> bool:
    """A tool's own use of a model or of another agent, or a second instrumentation's report of the same call."""
    return (outer.kind is Kind.TOOL and inner.kind is not Kind.OTHER) or outer.kind is inner.kind is Kind.MODEL


def _ancestors(span: Span, by_id: dict[str, Span], tools: Sequence[Span]) -> Iterator[Span]:
    """Nearest first. Where the line breaks off at a span that is not kept, a tool that ran throughout stands in."""
    passed = {span.id}
    while span.parent in by_id and span.parent not in passed:
        span = by_id[span.parent]
        passed.add(span.id)
        yield span
    if span.parent and span.kind is not Kind.TOOL:
        around = (one for one in tools if one.start < span.start and span.end < one.end)
        yield from (one for one in around if one.parent != span.parent)
