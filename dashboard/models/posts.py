from functools import cached_property

from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case, Source
from dashboard.models.people import Account
from dashboard.models.uploads import Upload
from extraction.text.readable import Link, Region

# Undated posts come last, in the order of their file.
IN_ORDER = (models.F("date").asc(nulls_last=True), "pk")


class Thread(CaseRecord):
    case = models.ForeignKey(Case, models.CASCADE, related_name="threads")
    source = models.ForeignKey(Source, models.CASCADE, related_name="threads", db_index=False)
    key = models.CharField(max_length=32)
    external_id = models.TextField(blank=True)
    title = models.TextField(blank=True)
    starter = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="threads")
    # False while posts have arrived that may come before its first.
    settled = models.BooleanField(default=False)
    # The date of the earliest post that was rejected for having no text. No later post can have opened the thread.
    first_textless_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_thread_of_a_key")]


class Post(CaseRecord):
    """One version of a post. An edit adds a row with the same `identity`."""

    class Depth(models.IntegerChoices):
        UNREAD = 0
        IDENTIFIERS = 1
        FULL = 2

    case = models.ForeignKey(Case, models.CASCADE, related_name="posts", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts")
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="posts")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="posts")
    line = models.PositiveIntegerField()
    external_id = models.TextField(blank=True)
    identity = models.CharField(max_length=32)
    superseded = models.BooleanField(default=False)
    opens_thread = models.BooleanField(default=False)
    date = models.DateTimeField(null=True)

    raw = models.TextField()
    digest = models.CharField(max_length=32, db_index=True)
    # Null when the cleaner had nothing to change, which is so for most posts.
    cleaned = models.TextField(null=True)
    markup = models.JSONField(null=True)
    languages = models.CharField(max_length=20, blank=True)

    depth = models.PositiveSmallIntegerField(choices=Depth, default=Depth.UNREAD)
    model = models.ForeignKey("dashboard.ModelVersion", models.PROTECT, null=True, related_name="+", db_index=False)
    # Counts the terms and corrections that have come since its spans were written.
    stale = models.PositiveIntegerField(default=0)
    # How unsure the model is of its spans, summed. The review queue starts from it.
    doubt = models.FloatField(default=0)
    role = models.CharField(max_length=10, blank=True)
    seller_score = models.FloatField(default=0)
    # Whether a provider speaks here as a seller. Only such posts make up a profile.
    is_offer = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["identity", "digest"], name="one_row_for_a_version")]
        indexes = [
            models.Index(fields=["case", "depth"]),
            models.Index(fields=["case", "-doubt"], condition=models.Q(doubt__gt=0), name="doubtful_posts"),
        ]

    @property
    def text(self) -> str:
        return self.raw if self.cleaned is None else self.cleaned

    @property
    def citation(self) -> str:
        """The forum's own id, where the export gave one."""
        return self.external_id or f"#{self.pk}"

    @cached_property
    def regions(self) -> list[Region]:
        return [Region(*region) for region in self.markup["regions"]] if self.markup else []

    @cached_property
    def links(self) -> list[Link]:
        return [Link(*link) for link in self.markup["links"]] if self.markup else []
