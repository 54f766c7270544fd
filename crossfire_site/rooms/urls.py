from django.urls import URLPattern, URLResolver, include, path, register_converter

from .views import boards, data, opening, organiser, people
from .views.lookup import NumberConverter

app_name = "rooms"

register_converter(NumberConverter, "small")

room_patterns: list[URLPattern | URLResolver] = [
    path("", people.room, name="room"),
    path("join/", people.join, name="join"),
    path("status/", people.status, name="status"),
    path("someone-else/", people.someone_else, name="someone_else"),
    path("back/<slug:code>/", people.back, name="back"),
    path("organise/<slug:secret>/", people.organise, name="organise"),
    path("room.json", data.room_json, name="room_json"),
    path("events", data.events, name="events"),
    path("boards/<small:position>/", include((boards.patterns, "board"))),
    path("start/", organiser.start, name="start"),
    path("finish/", organiser.finish, name="finish"),
    path("reopen/", organiser.reopen, name="reopen"),
    path("door/", organiser.set_door, name="set_door"),
    path("new-link/", organiser.new_link, name="new_link"),
    path("settings/", opening.terms, name="terms"),
    path("again/", opening.again, name="again"),
    path("delete/", organiser.delete, name="delete"),
    path("projector/", organiser.projector, name="projector"),
    path("results.csv", organiser.csv, name="csv"),
    path("absences/", organiser.settle_absences, name="settle_absences"),
    path("pairings/<small:pk>/settle/", organiser.settle, name="settle"),
    path("pairings/<small:pk>/correct/", organiser.correct, name="correct"),
    path("people/<small:pk>/", organiser.person, name="person"),
    path("people/<small:pk>/rename/", organiser.rename, name="rename"),
    path("people/<small:pk>/status/", organiser.person_status, name="person_status"),
    path("people/<small:pk>/put-back/", organiser.put_back, name="put_back"),
]

urlpatterns = [
    path("", opening.door, name="door"),
    path("new/", opening.new, name="new"),
    path("<slug:key>/", include(room_patterns)),
]
