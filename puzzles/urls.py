from django.urls import include, path, register_converter

from .views import booklet, browse, endless, offline, progress, rules, suggesting
from .views.boards import board_urls
from .views.browse import new_board
from .views.challenges import DayConverter, on_challenge

app_name = "puzzles"

register_converter(DayConverter, "day")

challenge_patterns = [*board_urls(on_challenge), path("kept/", offline.kept_page, name="kept")]

urlpatterns = [
    path("", browse.browse, name="browse"),
    path("play/", suggesting.start, name="start"),
    path("suggested/", suggesting.suggested, name="suggested"),
    path("kept.json", offline.kept_json, name="kept_json"),
    path("offline/", offline.no_network, name="offline"),
    path("next/", browse.next_challenge, name="next"),
    path("collections/", browse.collections, name="collections"),
    path("collections/<int:pk>/", browse.collection, name="collection"),
    path("progress/", progress.progress, name="progress"),
    path("techniques/", rules.techniques, name="techniques"),
    path("booklet/", booklet.choose, name="booklet"),
    path("booklet.pdf", booklet.pdf, name="booklet_pdf"),
    path("fresh/", endless.fresh, name="fresh"),
    path("daily/archive/", endless.archive, name="archive"),
    path("<int:number>/new-board/", new_board, name="new_board"),
    path("<int:number>/", include(challenge_patterns)),
    path("fresh/<slug:code>/", include(challenge_patterns)),
    path("daily/<day:day>/", include(challenge_patterns)),
    path("daily/", include(challenge_patterns)),
]
