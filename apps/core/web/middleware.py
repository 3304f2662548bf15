from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from apps.core.errors import ForbiddenError, RefusedError
from apps.core.web.http import is_htmx


class RefusalMiddleware(MiddlewareMixin):
    """Explain a refusal that no form has shown."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RefusedError):
            return None
        status = 403 if isinstance(exception, ForbiddenError) else 409
        if is_htmx(request):
            return HttpResponse(str(exception), content_type="text/plain; charset=utf-8", status=status)
        return render(request, "refused.html", {"reason": str(exception)}, status=status)
