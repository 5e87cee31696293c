from django.urls import path

from dashboard.views import versions

urlpatterns = [
    path("cases/<int:pk>/models/", versions.models, name="models"),
    path("cases/<int:pk>/models/retrain/", versions.retrain, name="retrain"),
    path("cases/<int:pk>/models/threshold/", versions.set_threshold, name="threshold"),
    path("cases/<int:pk>/models/activate/", versions.activate_version, name="activate"),
    path("cases/<int:pk>/models/share/", versions.share_version, name="share"),
]
