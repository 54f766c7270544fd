from django.urls import include, path

from .views import browse, play

app_name = "puzzles"

challenge_patterns = [
    path("", play.play, name="play"),
    path("challenge.json", play.challenge_json, name="challenge_json"),
    path("progress.json", play.progress_json, name="progress_json"),
    path("lay/", play.lay, name="lay"),
    path("lift/", play.lift, name="lift"),
    path("turn/", play.turn, name="turn"),
    path("undo/", play.undo, name="undo"),
    path("restart/", play.restart, name="restart"),
    path("solution/", play.solution, name="solution"),
]

urlpatterns = [
    path("", browse.browse, name="browse"),
    path("next/", browse.next_challenge, name="next"),
    path("<int:number>/", include(challenge_patterns)),
]
