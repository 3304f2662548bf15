from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from apps.core.errors import DISK_FULL, ForbiddenError, RefusedError, is_disk_full
from apps.core.web.http import is_htmx


class RefusalMiddleware(MiddlewareMixin):
    """Explain a refusal that no form has shown."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, RefusedError):
            reason, status = str(exception), 403 if isinstance(exception, ForbiddenError) else 409
        elif is_disk_full(exception):
            reason, status = DISK_FULL, 507
        else:
            return None
        if is_htmx(request):
            return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
        return render(request, "refused.html", {"reason": reason}, status=status)
