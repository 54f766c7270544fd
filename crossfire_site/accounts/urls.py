from django.urls import path

from . import views

app_name = "accounts"

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-in/again/", views.sign_in_again, name="sign_in_again"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("turn-mail/", views.turn_mail, name="turn_mail"),
    path("turn-mail/stop/<str:token>/", views.stop_mail, name="stop_mail"),
    path("language/", views.language, name="language"),
    path("email/", views.change_email, name="change_email"),
    path("email/again/", views.confirm_again, name="confirm_again"),
    path("email/confirm/<str:token>/", views.confirm_email, name="confirm_email"),
    path("password/", views.ChangePassword.as_view(), name="change_password"),
    path("reset/", views.reset, name="reset"),
    path("reset/sent/", views.reset_sent, name="reset_sent"),
    path("reset/<uidb64>/<token>/", views.ChooseNewPassword.as_view(), name="reset_confirm"),
    path("setup/<slug:token>/", views.setup, name="setup"),
]
