from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from crossfire_site.core.http import download
from crossfire_site.hosting.throttles import throttle

from .. import forms
from ..pdf.printing import booklet_of


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    form = forms.BookletForm(initial=forms.given_filters(request.GET))
    return render(request, "puzzles/booklet.html", {"form": form})


@throttle("heavy", "GET")
@require_safe
def pdf(request: HttpRequest) -> HttpResponse:
    form = forms.BookletForm(request.GET)
    if not form.is_valid():
        return render(request, "puzzles/booklet.html", {"form": form}, status=400)
    content = booklet_of(form.chosen, form.cleaned_data["paper"] or "a4")
    return download(content, "crossfire-booklet.pdf", "application/pdf")
