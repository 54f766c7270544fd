from django.urls import URLPattern, URLResolver, include, path

from .views import boards, challenge, drawing, editing, home, shelf

app_name = "workshop"

set_patterns = [
    path("", shelf.show, name="set"),
    path("editor/", editing.editor, name="editor"),
    path("editor/<slug:action>/", editing.edit, name="edit"),
    path("search/", shelf.search, name="search"),
    path("stop/", shelf.stop, name="stop"),
    path("booklet.pdf", shelf.booklet, name="booklet"),
    path("room/", shelf.room, name="room"),
    path("clear/", shelf.clear, name="clear"),
    path("delete/", shelf.delete, name="delete"),
]

challenge_patterns: list[URLPattern | URLResolver] = [
    path("about/", challenge.about, name="about"),
    path("mend/", challenge.mend, name="mend"),
    path("forget/", boards.forget, name="forget"),
    path("", include((boards.patterns, "board"))),
]

urlpatterns = [
    path("", home.home, name="box"),
    path("draw/", drawing.draw, name="draw"),
    path("draw/stroke/", drawing.stroke, name="stroke"),
    path("sets/<slug:key>/", include(set_patterns)),
    path("challenges/<slug:key>/", include(challenge_patterns)),
]
