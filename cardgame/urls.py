from django.urls import include, path

from .views import calls, data, guide, lobby, paper, replay, review, rules, table, tactics

app_name = "cardgame"

match_patterns = [
    path("", table.table, name="table"),
    path("join/", table.join, name="join"),
    path("step/", table.step, name="step"),
    path("resign/", table.resign, name="resign"),
    path("abort/", table.abort, name="abort"),
    path("draw/", table.draw, name="draw"),
    path("rematch/", table.rematch, name="rematch"),
    path("decline/", table.decline, name="decline"),
    path("claim/", table.claim, name="claim"),
    path("takeback/", table.takeback, name="takeback"),
    path("say/", table.say, name="say"),
    path("here/", table.here, name="here"),
    path("advice/", table.advice, name="advice"),
    path("retry/", table.retry, name="retry"),
    path("replay/", replay.replay, name="replay"),
    path("deck/", rules.gallery, name="match_gallery"),
    path("log/", table.log, name="log"),
    path("view.json", data.view_json, name="view_json"),
    path("deck.json", data.deck_json, name="deck_json"),
    path("steps.json", data.steps_json, name="steps_json"),
    path("record.json", data.record_json, name="record_json"),
    path("review.json", review.review_json, name="review_json"),
    path("events", data.events, name="events"),
]

tactic_patterns = [
    path("", tactics.tactic, name="tactic"),
    path("step/", tactics.step, name="tactic_step"),
    path("restart/", tactics.restart, name="tactic_restart"),
    path("hint/", tactics.hint, name="tactic_hint"),
    path("solution/", tactics.solution, name="tactic_solution"),
    path("record.json", tactics.record_json, name="tactic_record_json"),
]

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("lobby.json", lobby.lobby_json, name="lobby_json"),
    path("here/", calls.still_here, name="still_here"),
    path("new/", lobby.new, name="new"),
    path("events", lobby.events, name="lobby_events"),
    path("leaderboard/", lobby.leaderboard, name="leaderboard"),
    path("upload/", replay.upload, name="upload"),
    path("deck/", rules.gallery, name="gallery"),
    path("deck.pdf", paper.pdf, name="deck_pdf"),
    path("guide/", guide.guide, name="guide"),
    path("guide/<int:number>/", guide.position, name="guide_position"),
    path("counter/", paper.counter, name="counter"),
    path("tactics/", tactics.tactics, name="tactics"),
    path("tactics/next/", tactics.next_tactic, name="next_tactic"),
    path("tactics/<int:number>/", include(tactic_patterns)),
    path("<slug:code>/", include(match_patterns)),
]
