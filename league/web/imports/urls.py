from django.urls import path

from league.web.imports import uploads

urlpatterns = [
    path("imports/", uploads.index, name="imports"),
    path("imports/<int:import_id>/", uploads.preview, name="import"),
    path("imports/<int:import_id>/answer/", uploads.answer, name="answer-import"),
    path("imports/<int:import_id>/confirm/", uploads.confirm, name="confirm-import"),
    path("imports/<int:import_id>/discard/", uploads.discard, name="discard-import"),
    path("imports/<int:import_id>/undo/", uploads.undo, name="undo-import"),
    path("imports/new/<slug:kind>/", uploads.choose_file, name="new-import"),
    path(
        "imports/templates/<slug:kind>.csv", uploads.template, {"suffix": "csv"}, name="import-template-csv"
    ),
    path(
        "imports/templates/<slug:kind>.xlsx",
        uploads.template,
        {"suffix": "xlsx"},
        name="import-template-xlsx",
    ),
]
