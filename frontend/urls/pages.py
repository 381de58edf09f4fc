from django.urls import path
from django.views.generic import TemplateView

from frontend.views import account, archive, boards, entrance, home, inbox, install, practice, profiles, rules

urlpatterns = [
    path("", home.today, name="home"),
    path("practice", practice.choose, name="practice"),
    path("practice/<str:variant>/<str:seed>", practice.of_seed, name="practice-seed"),
    path("compete", TemplateView.as_view(template_name="frontend/compete.html"), name="compete"),
    path("boards", boards.of_daily, name="boards"),
    path("boards/standings", boards.of_period, name="standings"),
    path("boards/standings/<str:variant>", boards.of_period, name="standings"),
    path("boards/ratings", boards.of_ratings, name="ratings"),
    path("boards/ratings/<str:variant>", boards.of_ratings, name="ratings"),
    path("boards/<str:variant>", boards.of_daily, name="board"),
    path("boards/<str:variant>/<str:day>", boards.of_daily, name="board"),
    path("archive", archive.calendar, name="archive"),
    path("archive/<str:variant>", archive.calendar, name="archive"),
    path("archive/<str:variant>/<str:day>", archive.of_daily, name="closed-daily"),
    path("rules", rules.index, name="rules"),
    path("rules/<str:variant>", rules.of_variant, name="variant-rules"),
    path("players/<path:name>", profiles.of_name, name="profile"),
    path("inbox", inbox.inbox, name="inbox"),
    path("account", account.overview, name="account"),
    path("account/sign-up", entrance.sign_up, name="sign-up"),
    path("account/sign-in", entrance.sign_in, name="sign-in"),
    path("account/sign-out", entrance.sign_out, name="sign-out"),
    path("account/recover", entrance.recover, name="recover"),
    path("account/profile", profiles.mine, name="my-profile"),
    path("account/games", profiles.my_games, name="my-games"),
    path("account/password", account.change_password, name="change-password"),
    path("account/recovery-code", account.replace_code, name="replace-code"),
    path("account/tokens", account.list_tokens, name="tokens"),
    path("account/tokens/<str:key>/revoke", account.revoke_token, name="revoke-token"),
    path("account/data", account.download, name="my-data"),
    path("account/delete", account.delete, name="delete-account"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
]
