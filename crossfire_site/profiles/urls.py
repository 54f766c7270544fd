from django.urls import path

from . import views

app_name = "profiles"

urlpatterns = [
    path("", views.account, name="account"),
    path("export.json", views.export, name="export"),
    path("delete/", views.delete, name="delete"),
    path("resume/<slug:key>/", views.resume, name="resume"),
    path("earlier/<int:pk>/", views.earlier_guest, name="earlier_guest"),
]
