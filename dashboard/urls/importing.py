from django.urls import path

from dashboard.views import uploads

urlpatterns = [
    path("cases/<int:pk>/uploads/", uploads.uploads, name="uploads"),
    path("cases/<int:pk>/progress/", uploads.progress, name="progress"),
    path("uploads/<int:pk>/rejected/", uploads.rejections, name="rejections"),
    path("uploads/<int:pk>/original/", uploads.original, name="original"),
    path("jobs/<int:pk>/cancel/", uploads.cancel_job, name="cancel"),
    path("jobs/<int:pk>/retry/", uploads.retry_job, name="retry"),
]
