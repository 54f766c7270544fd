from django.urls import include, path, register_converter

from .views import booklet, browse, endless, play, progress, replaced, solution, techniques, timer
from .views.finding import DayConverter

app_name = "puzzles"

register_converter(DayConverter, "day")

challenge_patterns = [
    path("", play.play, name="play"),
    path("challenge.json", play.challenge_json, name="challenge_json"),
    path("preview.png", play.preview, name="preview"),
    path("progress.json", play.progress_json, name="progress_json"),
    path("lay/", play.lay, name="lay"),
    path("lift/", play.lift, name="lift"),
    path("turn/", play.turn, name="turn"),
    path("undo/", play.undo, name="undo"),
    path("redo/", play.redo, name="redo"),
    path("mark/", play.mark, name="mark"),
    path("unmark/", play.unmark, name="unmark"),
    path("try/", play.start_trial, name="try"),
    path("keep/", play.keep_trial, name="keep"),
    path("back/", play.leave_trial, name="back"),
    path("clock.json", timer.clock_json, name="clock_json"),
    path("timer/", timer.timer, name="timer"),
    path("restart/", play.restart, name="restart"),
    path("hint/", play.hint, name="hint"),
    path("check/", play.check, name="check"),
    path("dismiss/", play.dismiss, name="dismiss"),
    path("solution/", solution.solution, name="solution"),
]

assigned_patterns = [one for one in challenge_patterns if one.name != "preview"]
"""For a challenge with an `Assignment`. Each view takes it as the argument `assigned`."""

urlpatterns = [
    path("", browse.browse, name="browse"),
    path("next/", browse.next_challenge, name="next"),
    path("collections/", browse.collections, name="collections"),
    path("collections/<int:pk>/", browse.collection, name="collection"),
    path("progress/", progress.progress, name="progress"),
    path("techniques/", techniques.techniques, name="techniques"),
    path("booklet/", booklet.choose, name="booklet"),
    path("booklet.pdf", booklet.pdf, name="booklet_pdf"),
    path("fresh/", endless.fresh, name="fresh"),
    path("daily/archive/", endless.archive, name="archive"),
    path("<int:number>/new-board/", replaced.new_board, name="new_board"),
    path("<int:number>/", include(challenge_patterns)),
    path("fresh/<slug:code>/", include(challenge_patterns)),
    path("daily/<day:day>/", include(challenge_patterns)),
    path("daily/", include(challenge_patterns)),
]
