from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.identifiers import Identifier
from dashboard.models.posts import Post
from dashboard.models.versions import ModelVersion

LONGEST_LABEL = 40


class Span(CaseRecord):
    class Part(models.TextChoices):
        """What the offsets index. A link's span lies on the words that hide the target."""

        BODY = "body"
        LINK = "link"
        TITLE = "title"

    path_to_case = "post__case"

    post = models.ForeignKey(Post, models.CASCADE, related_name="spans")
    part = models.CharField(max_length=5, choices=Part)
    # "quote", "signature", or empty in the post's own text.
    region = models.CharField(max_length=9, blank=True)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    label = models.CharField(max_length=LONGEST_LABEL)
    value = models.TextField()
    details = models.JSONField()
    confidence = models.FloatField()
    tagger = models.CharField(max_length=20)
    model = models.ForeignKey(ModelVersion, models.PROTECT, related_name="+", db_index=False)
    identifier = models.ForeignKey(Identifier, models.CASCADE, null=True, related_name="spans")

    @property
    def words(self) -> str:
        return (self.post.thread.title if self.part == Span.Part.TITLE else self.post.text)[self.start : self.end]
