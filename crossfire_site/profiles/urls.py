from django.urls import path

from . import views

app_name = "profiles"

urlpatterns = [
    path("", views.account, name="account"),
    path("resume/<slug:key>/", views.resume, name="resume"),
]
