from django.urls import URLPattern, include, path

from .views.classes import entering, report, teacher

app_name = "classes"

class_patterns: list[URLPattern] = [
    path("", teacher.classroom, name="class"),
    path("class.json", teacher.class_json, name="class_json"),
    path("rename/", teacher.rename, name="rename"),
    path("delete/", teacher.delete, name="delete"),
    path("teach/<slug:secret>/", teacher.teach, name="teach"),
    path("teachers/<small:pk>/remove/", teacher.remove_teacher, name="remove_teacher"),
    path("tablets/", teacher.tablet_code, name="tablet_code"),
    path("tablets/<small:pk>/unmark/", teacher.unmark, name="unmark"),
    path("pupils/", teacher.add_pupils, name="add_pupils"),
    path("pupils/<small:pk>/", report.pupil, name="pupil"),
    path("pupils/<small:pk>/rename/", report.rename, name="rename_pupil"),
    path("pupils/<small:pk>/card/", report.cards, name="pupil_card"),
    path("pupils/<small:pk>/new-card/", report.new_card, name="new_card"),
    path("pupils/<small:pk>/remove/", report.remove, name="remove_pupil"),
    path("cards/", report.cards, name="cards"),
    path("report/", report.report, name="report"),
    path("report.csv", report.csv, name="csv"),
    path("export.json", report.export, name="export"),
]

urlpatterns = [
    path("", entering.home, name="home"),
    path("new/", teacher.new, name="new"),
    path("enter/", entering.enter, name="enter"),
    path("leave/", entering.leave, name="leave"),
    path("names/", entering.names, name="names"),
    path("tap/", entering.tap, name="tap"),
    path("card/<slug:code>/", entering.card, name="card"),
    path("tablet/<slug:code>/", entering.mark_tablet, name="mark_tablet"),
    path("call.json", entering.call_json, name="call_json"),
    path("events", entering.events, name="events"),
    path("<slug:key>/", include(class_patterns)),
]
