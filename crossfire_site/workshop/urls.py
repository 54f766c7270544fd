from django.urls import URLPattern, URLResolver, include, path

from .views import boards, challenge, drawing, editing, sets

app_name = "workshop"

set_patterns = [
    path("", sets.show, name="set"),
    path("editor/", editing.editor, name="editor"),
    path("editor/<slug:action>/", editing.edit, name="edit"),
    path("search/", sets.search, name="search"),
    path("stop/", sets.stop, name="stop"),
    path("booklet.pdf", sets.booklet, name="booklet"),
    path("room/", sets.room, name="room"),
    path("clear/", sets.clear, name="clear"),
    path("delete/", sets.delete, name="delete"),
]

challenge_patterns: list[URLPattern | URLResolver] = [
    path("about/", challenge.about, name="about"),
    path("mend/", challenge.mend, name="mend"),
    path("forget/", boards.forget, name="forget"),
    path("", include((boards.patterns, "board"))),
]

urlpatterns = [
    path("", sets.home, name="box"),
    path("draw/", drawing.draw, name="draw"),
    path("draw/stroke/", drawing.stroke, name="stroke"),
    path("sets/<slug:key>/", include(set_patterns)),
    path("challenges/<slug:key>/", include(challenge_patterns)),
]
