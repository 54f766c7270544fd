from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from .. import builtin, forms, selectors
from ..presenters.booklet import Entry, booklet


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    form = forms.BookletForm(initial=forms.read_filters(request.GET))
    return render(request, "puzzles/booklet.html", {"form": form})


@require_safe
def pdf(request: HttpRequest) -> HttpResponse:
    form = forms.BookletForm(request.GET)
    entries = _entries(form) if form.is_valid() else []
    if form.errors:
        return render(request, "puzzles/booklet.html", {"form": form}, status=400)
    headers = {"Content-Disposition": 'inline; filename="crossfire-booklet.pdf"'}
    content = booklet(entries, form.cleaned_data["paper"] or "a4")
    return HttpResponse(content, content_type="application/pdf", headers=headers)


def _entries(form: forms.BookletForm) -> list[Entry]:
    data = form.cleaned_data
    chosen = selectors.listed().filter(**{key: data[key] for key in ("mode", "level") if data[key]})
    if data["numbers"]:
        chosen = chosen.filter(number__in=data["numbers"])
    elif data["size"] in ("", "5"):
        chosen = chosen.filter(number__in=builtin.CAMPAIGN_NUMBERS)
    else:
        chosen = chosen.filter(tileset__name=builtin.SIZES[data["size"]])
    rows = list(chosen)
    known = set(selectors.listed().values_list("number", flat=True)) if data["numbers"] else set()
    if missing := data["numbers"] - known:
        form.add_error("numbers", _("There is no challenge %(number)s.") % {"number": min(missing)})
    elif not rows:
        form.add_error(None, _("No challenge matches that choice."))
    return [Entry(row.number or 0, row.get_level_display(), row.puzzle, row.answer) for row in rows]
