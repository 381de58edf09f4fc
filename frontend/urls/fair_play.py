from django.urls import path

from frontend.views import fair_play, review_queue

urlpatterns = [
    path("privacy", fair_play.privacy, name="privacy"),
    path("boards/<str:variant>/<str:day>/report", fair_play.report, name="report"),
    path("staff", review_queue.index, name="review-queue"),
    path("staff/<str:variant>/<str:day>/<int:player_id>", review_queue.case, name="review-case"),
    path("staff/<str:variant>/<str:day>/<int:player_id>/decide", review_queue.decide, name="decide-case"),
    path("staff/<str:variant>/<str:day>/<int:player_id>/sit-out", review_queue.sit_out, name="sit-out"),
]
