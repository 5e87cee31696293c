from django.urls import path

from dashboard.views import lists, selectors, watchlist

urlpatterns = [
    path("cases/<int:pk>/selectors/", selectors.selectors, name="selectors"),
    path("cases/<int:pk>/watchlist/", watchlist.watchlist, name="watchlist"),
    path("cases/<int:pk>/watchlist/entries/", watchlist.watched, name="watched"),
    path("cases/<int:pk>/watchlist/seen/", watchlist.mark_alerts, name="mark-alerts"),
    path("alerts/<int:pk>/", watchlist.alert, name="alert"),
    path("providers/<int:pk>/watch/", watchlist.watch_provider, name="watch-provider"),
    path("identifiers/<int:pk>/watch/", watchlist.watch_identifier, name="watch-identifier"),
    path("cases/<int:pk>/lists/", lists.lists, name="lists"),
    path("lists/<int:pk>/", lists.change_list, name="change-list"),
]
