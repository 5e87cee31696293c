from django.urls import path

from dashboard.views import drafts, uploads

urlpatterns = [
    path("cases/<int:pk>/uploads/", uploads.uploads, name="uploads"),
    path("cases/<int:pk>/progress/", uploads.progress, name="progress"),
    path("cases/<int:pk>/drafts/", drafts.open_draft, name="open-draft"),
    path("drafts/<int:pk>/", drafts.preview, name="draft"),
    path("drafts/<int:pk>/piece/", drafts.draft_piece, name="draft-piece"),
    path("drafts/<int:pk>/discard/", drafts.discard_draft, name="discard-draft"),
    path("uploads/<int:pk>/", uploads.import_report, name="import-report"),
    path("uploads/<int:pk>/rejected/", uploads.rejections, name="rejections"),
    path("uploads/<int:pk>/rejected.csv", uploads.rejected_csv, name="rejected-csv"),
    path("uploads/<int:pk>/files.csv", uploads.files_csv, name="files-csv"),
    path("uploads/<int:pk>/original/", uploads.original, name="original"),
    path("uploads/<int:pk>/undo/", uploads.undo, name="undo-import"),
    path("jobs/<int:pk>/cancel/", uploads.cancel_job, name="cancel"),
    path("jobs/<int:pk>/retry/", uploads.retry_job, name="retry"),
]
