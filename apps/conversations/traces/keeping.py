"""Spans are kept for as long as their conversation, since more of it can arrive at any time."""

from collections.abc import Sequence

from django.utils.crypto import salted_hmac

from apps.conversations.models import RedactionSetting, StoredConversation, StoredSpan
from apps.core.database import BATCH
from apps.core.errors import RefusedError
from evalconsole.engine.common.faults import FaultError
from evalconsole.formats.traces.masking import masked
from evalconsole.formats.traces.spans import Span
from evalconsole.formats.traces.turns import without_repeats


def keepable(spans: Sequence[Span], setting: RedactionSetting) -> list[Span]:
    """One conversation's spans, in order, as they may be stored. One that was masked once stays so."""
    if setting.enabled or any(span.masked is not None for span in spans):
        key = salted_hmac("evalconsole.spans", str(setting.agent_id), algorithm="sha256").digest()
        try:
            # An answer can be secret by its question, whose own span may be still to come.
            spans = masked(without_repeats(spans, context=1), setting.rules, key)
        except FaultError as error:
            raise RefusedError(f"{error} Spans that cannot be masked are not stored.") from None
    return without_repeats(spans)


def spans_mask(*, setting: RedactionSetting, conversation: StoredConversation) -> None:
    """Apply the setting to what it was built from, under the lock of the agent's conversations."""
    rows = sorted(StoredSpan.objects.filter(conversation=conversation), key=lambda row: row.span.order)
    for row, span in zip(rows, keepable([row.span for row in rows], setting), strict=True):
        row.span = span
    StoredSpan.objects.bulk_update(rows, ["span"], BATCH)
