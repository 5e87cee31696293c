from django.urls import path

from dashboard.views import exchange, lexicon

urlpatterns = [
    path("cases/<int:pk>/lexicon/", lexicon.lexicon, name="lexicon"),
    path("terms/<int:pk>/remove/", lexicon.remove_term, name="remove-term"),
    path("cases/<int:pk>/corrections/export/", exchange.download, name="export-corrections"),
    path("cases/<int:pk>/corrections/import/", exchange.upload, name="import-corrections"),
]
