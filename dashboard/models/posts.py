from functools import cached_property

from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case, Source
from dashboard.models.people import Account
from dashboard.models.uploads import Upload
from extraction.text.readable import Link, Region

# Undated posts come last, in the order of their file.
IN_ORDER = (models.F("date").asc(nulls_last=True), "pk")


def citation_of(post: int, external_id: str) -> str:
    """The forum's own id, where the export gave one."""
    return external_id or f"#{post}"


class Thread(CaseRecord):
    case = models.ForeignKey(Case, models.CASCADE, related_name="threads")
    source = models.ForeignKey(Source, models.CASCADE, related_name="threads", db_index=False)
    key = models.CharField(max_length=32)
    external_id = models.TextField(blank=True)
    title = models.TextField(blank=True)
    starter = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="threads")
    # False while posts have arrived that may come before its first.
    settled = models.BooleanField(default=False)
    # Once uploads differ about its title: each one's, by its id, so that undoing one can bring back another's.
    titles = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_thread_of_a_key")]


class Post(CaseRecord):
    """One version of a post. An edit adds a row with the same `identity`."""

    class Depth(models.IntegerChoices):
        UNREAD = 0
        IDENTIFIERS = 1
        FULL = 2

    case = models.ForeignKey(Case, models.CASCADE, related_name="posts", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="posts", db_index=False)
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="posts")
    # The number of its file among the upload's.
    member = models.PositiveIntegerField(default=0)
    line = models.PositiveIntegerField()
    external_id = models.TextField(blank=True)
    identity = models.CharField(max_length=32)
    superseded = models.BooleanField(default=False)
    opens_thread = models.BooleanField(default=False)
    # Whether its file says that it opens its thread. Null when the file does not show it.
    said_to_open = models.BooleanField(null=True)
    date = models.DateTimeField(null=True)
    # When its page or file was saved, where that is known.
    captured = models.DateTimeField(null=True)

    raw = models.TextField()
    digest = models.CharField(max_length=32, db_index=True)
    # Null when the cleaner had nothing to change, which is so for most posts.
    cleaned = models.TextField(null=True)
    markup = models.JSONField(null=True)
    languages = models.CharField(max_length=20, blank=True)
    # As the export gave them, and never tagged. The facts are pairs of a name and a value.
    translation = models.TextField(blank=True)
    facts = models.JSONField(null=True)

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
            # With these, a job finds what it owes without reading the whole case.
            models.Index(fields=["case", "depth", "model"]),
            models.Index(fields=["case"], condition=models.Q(stale__gt=0), name="stale_posts"),
            models.Index(fields=["thread"], condition=models.Q(opens_thread=True), name="opening_posts"),
            # Long threads and timelines are sorted and counted in these, without reading a post.
            models.Index(fields=["thread", "date", "opens_thread", "superseded"]),
            models.Index(fields=["account", "date", "is_offer", "superseded"]),
            models.Index(fields=["case", "-doubt"], condition=models.Q(doubt__gt=0), name="doubtful_posts"),
        ]

    @property
    def text(self) -> str:
        return self.raw if self.cleaned is None else self.cleaned

    @property
    def citation(self) -> str:
        return citation_of(self.pk, self.external_id)

    @cached_property
    def regions(self) -> list[Region]:
        return [Region(*region) for region in self.markup["regions"]] if self.markup else []

    @cached_property
    def links(self) -> list[Link]:
        return [Link(*link) for link in self.markup["links"]] if self.markup else []


class Sighting(CaseRecord):
    """A later upload held this post too, so the post outlives the undoing of the first."""

    path_to_case = "upload__case"

    post = models.ForeignKey(Post, models.CASCADE, related_name="sightings")
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="sightings")
    member = models.PositiveIntegerField()
    line = models.PositiveIntegerField()
    date = models.DateTimeField(null=True)
    captured = models.DateTimeField(null=True)
    # The upload offers a translation of the post, which can stand in when the upload of the shown one is undone.
    translates = models.BooleanField(default=False)


class ShelvedCorrection(CaseRecord):
    """A correction whose post went with an undone import. It comes back when that text is imported again."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="shelved_corrections", db_index=False)
    digest = models.CharField(max_length=32)
    identity = models.CharField(max_length=32)
    # The correction's own, but for its post.
    fields = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["case", "digest"])]
