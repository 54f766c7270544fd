from django.urls import include, path

from .views import data, lobby, table

app_name = "cardgame"

match_patterns = [
    path("", table.table, name="table"),
    path("join/", table.join, name="join"),
    path("step/", table.step, name="step"),
    path("log/", table.log, name="log"),
    path("view.json", data.view_json, name="view_json"),
    path("deck.json", data.deck_json, name="deck_json"),
    path("record.json", data.record_json, name="record_json"),
    path("events", data.events, name="events"),
]

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("new/", lobby.new, name="new"),
    path("<slug:code>/", include(match_patterns)),
]
