"""The routes for draws, rounds and brackets."""

from django.urls import path

from league.web.rounds import brackets, by_hand, changes, draws, match_scores, public

urlpatterns = [
    path("events/<slug:slug>/brackets/", brackets.brackets, name="brackets"),
    path("events/<slug:slug>/brackets.pdf", brackets.printed, name="brackets-pdf"),
    path("events/<slug:slug>/stages/<int:stage_id>/seat/", by_hand.seat, name="seat-by-hand"),
    path("events/<slug:slug>/stages/<int:stage_id>/seat/<int:number>/", by_hand.seat, name="seat-by-hand"),
    path("events/<slug:slug>/rounds/<int:round_id>/change/", changes.change_round, name="change-round"),
    path("events/<slug:slug>/stages/<int:stage_id>/draw/", draws.request_draw, name="request-draw"),
    path("events/<slug:slug>/stages/<int:stage_id>/mend/", draws.mend, name="mend-followers"),
    path("events/<slug:slug>/draws/<int:draw_id>/", draws.preview, name="draw"),
    path("events/<slug:slug>/draws/<int:draw_id>/publish/", draws.publish, name="publish-draw"),
    path("events/<slug:slug>/draws/<int:draw_id>/discard/", draws.discard, name="discard-draw"),
    path("events/<slug:slug>/", public.seating, name="event"),
    path("events/<slug:slug>/rounds/", public.all_rounds, name="rounds"),
    path("events/<slug:slug>/rounds/<int:round_id>/", public.one_round, name="round"),
    path("events/<slug:slug>/matches/<int:match_id>/", public.match, name="match"),
    path("events/<slug:slug>/matches/<int:match_id>/scores/", match_scores.match_scores, name="match-scores"),
    path("events/<slug:slug>/matches/<int:match_id>/date/", changes.match_date, name="match-date"),
]
