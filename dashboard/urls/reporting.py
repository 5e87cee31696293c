from django.urls import path

from dashboard.views import exports, notes, overview, side_by_side

urlpatterns = [
    path("cases/<int:pk>/overview/", overview.overview, name="overview"),
    path("cases/<int:pk>/compare/", side_by_side.side_by_side, name="compare"),
    path("cases/<int:pk>/exports/", exports.exports, name="exports"),
    path("providers/<int:pk>/dossier/", exports.provider_dossier, name="dossier"),
    path("providers/<int:pk>/notes/", notes.note, name="provider-notes"),
    path("providers/<int:pk>/tags/", notes.tags, name="provider-tags"),
    path("providers/<int:pk>/status/", notes.status, name="provider-status"),
]
