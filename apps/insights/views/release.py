"""A run's release report: the page that is exported as HTML, with only its first results."""

import io

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from apps.runs.analysis.release import with_release
from apps.runs.models import Run
from apps.runs.records import records_of
from evalconsole.formats.reports.html import write_run_report

MOST_RESULTS = 100


# The page is one file, with its styles and no scripts.
@csp_update({"style-src": "'unsafe-inline'"})  # type: ignore[arg-type]
def report_page(request: HttpRequest, run_id: int) -> HttpResponse:
    run, page = get_object_or_404(Run, pk=run_id), io.BytesIO()
    first = list(run.results.order_by("state", "is_quarantined", "pk").values_list("pk", flat=True)[:MOST_RESULTS])
    results = records_of(run.results.filter(pk__in=first))
    write_run_report([(with_release(run), results)], page, back=run.get_absolute_url())
    return HttpResponse(page.getvalue())
