from django.urls import path

from dashboard.views import editor, edits

urlpatterns = [
    path("cases/<int:pk>/corrections/", edits.edit_list, name="corrections"),
    path("edits/<int:pk>/undo/", edits.undo_edit, name="undo-edit"),
    path("posts/<int:pk>/words/", editor.words, name="post-words"),
    path("posts/<int:pk>/change/", editor.change, name="post-change"),
    path("posts/<int:pk>/review/", editor.review, name="post-review"),
    path("posts/<int:pk>/undo/", editor.take_back, name="post-undo"),
    path("posts/<int:pk>/likes/", editor.preview_likes, name="post-likes"),
    path("posts/<int:pk>/likes/apply/", editor.apply_to_likes, name="post-apply"),
]
