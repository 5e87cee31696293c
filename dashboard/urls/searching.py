from django.urls import path

from dashboard.views import rates, saved_searches, search

urlpatterns = [
    path("search/", search.search_all, name="search-all"),
    path("cases/<int:pk>/search/", search.search, name="search"),
    path("cases/<int:pk>/searches/", saved_searches.save, name="save-search"),
    path("searches/<int:pk>/delete/", saved_searches.delete, name="delete-search"),
    path("cases/<int:pk>/rates/", rates.rates, name="rates"),
    path("rates/<int:pk>/remove/", rates.remove, name="remove-rate"),
]
