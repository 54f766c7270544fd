from django.http import HttpResponse
from django.urls import path

from crossfire_site import urls
from crossfire_site.urls import handler400, handler500  # noqa: F401


def bare(request):
    request.session.get("guest")
    return HttpResponse("ok")


urlpatterns = [path("bare", bare), *urls.urlpatterns]
