import re
from collections import defaultdict

from django.urls import URLPattern, include, path

from apps.api import views
from apps.api.operations import Operation
from apps.api.otlp.view import Traces
from apps.api.resources import operations
from apps.api.rest import view_for


def _operation_routes() -> list[URLPattern]:
    by_path: dict[str, list[Operation]] = defaultdict(list)
    for operation in operations():
        by_path[re.sub(r"\{(\w+)}", r"<int:\1>", operation.path)].append(operation)
    return [path(route, view_for(those), name="api-operation") for route, those in by_path.items()]


_v1 = [
    path("", views.Index.as_view(), name="api-index"),
    path("schema/", views.Schema.as_view(), name="api-schema"),
    *_operation_routes(),
    path("agents/<int:agent_id>/traces/", Traces.as_view(), name="api-traces"),
    path("<path:rest>", views.Unknown.as_view(), name="api-unknown"),
]

urlpatterns = [
    path("api/", views.reference_page, name="api-reference"),
    path("api/v1/", include(_v1)),
]
