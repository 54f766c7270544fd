from django.contrib import admin
from django.urls import include, path, register_converter
from django.utils.translation import gettext_lazy as _
from django_tasks_db.models import DBTaskResult

from cardgame.views.rules import rules as card_rules
from crossfire_site.accounts.backends import checks_password
from puzzles.views.boards import board_urls
from puzzles.views.challenges import on_play_test
from puzzles.views.rules import rules as puzzle_rules

from . import views
from .accounts.names import NameConverter
from .profiles.views import profile

admin.site.site_header = admin.site.site_title = _("Crossfire admin")
admin.site.index_title = _("Studio")
admin.site.enable_nav_sidebar = False  # the editors need the width
admin.site.login = checks_password("username")(admin.site.login)  # type: ignore[method-assign]
admin.site.password_change = checks_password()(admin.site.password_change)  # type: ignore[assignment,method-assign]

admin.site.unregister(DBTaskResult)  # the site's own rows say what is due, not these

handler400 = "crossfire_site.hosting.outages.bad_request"
handler403 = "crossfire_site.hosting.outages.forbidden"
handler404 = "crossfire_site.hosting.outages.not_found"
handler500 = "crossfire_site.hosting.outages.server_error"

register_converter(NameConverter, "member")

urlpatterns = [
    path("", views.home, name="home"),
    path("help/", views.player_help, name="help"),
    path("favicon.ico", views.favicon),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("healthz", views.health, name="health"),
    path("rules/puzzle/", puzzle_rules, name="puzzle_rules"),
    path("rules/cards/", card_rules, name="card_rules"),
    path("puzzles/", include("puzzles.urls")),
    path("box/", include("crossfire_site.workshop.urls")),
    path("cards/", include("cardgame.urls")),
    path("rooms/", include("crossfire_site.rooms.urls")),
    path("classes/", include("crossfire_site.rooms.class_urls")),
    path("account/", include("crossfire_site.profiles.urls")),
    path("account/", include("crossfire_site.accounts.urls")),
    path("players/<member:name>/", profile, name="profile"),
    path(
        "admin/puzzles/challenge/<int:pk>/test/", include((board_urls(on_play_test), "play_test"))
    ),
    path("admin/", admin.site.urls),
]
