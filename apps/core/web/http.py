"""Responses that serve a browser and htmx alike."""

from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet, Window
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render, resolve_url
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

T = TypeVar("T")

PAGE_SIZE = 50
REFUSED = 422  # htmx is configured to show such a response, like a 200


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, target: Any, *arguments: Any) -> HttpResponse:
    """Redirect the whole window, also from a dialog."""
    url = resolve_url(target, *arguments)
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def go_back(request: HttpRequest, fallback: Any) -> HttpResponse:
    """Reload the page behind the dialog, with its filter and paging."""
    return HttpResponseClientRefresh() if is_htmx(request) else go_to(request, fallback)


def render_page(request: HttpRequest, template: str, context: dict[str, Any], partial: str = "live") -> HttpResponse:
    """The whole page, or for htmx just its partial."""
    response = render(request, f"{template}#{partial}" if is_htmx(request) else template, context)
    patch_vary_headers(response, ["HX-Request"])
    return response


def render_form(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Show `context["form"]`: in a dialog for htmx, else as a page, for templates that extend `frame`."""
    frame = "dialog.html" if is_htmx(request) else "dialog_page.html"
    status = REFUSED if context["form"].errors else 200
    return render(request, template, {"frame": frame, **context}, status=status)


def page_of(request: HttpRequest, rows: "QuerySet[Any, T] | list[T]", size: int = PAGE_SIZE) -> Page[T]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def page_in_one_query(request: HttpRequest, rows: "QuerySet[Any]") -> Page[Any]:
    """Like `page_of`, for rows whose filter is too costly to run once more just to count them."""
    asked = request.GET.get("page", "1")
    number = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
    counted = rows.annotate(total_rows=Window(Count("pk")))
    found = list(counted[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]) if number else []
    if not found and number != 1:
        return page_of(request, rows)
    paginator = Paginator(rows, PAGE_SIZE)
    paginator.count = found[0].total_rows if found else 0
    return Page(found, number, paginator)
