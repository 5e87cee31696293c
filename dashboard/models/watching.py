"""Watchlists, what they have found, and the derived rows behind them."""

from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.identifiers import Identifier
from dashboard.models.people import Account, Provider
from dashboard.models.uploads import Upload


class Chronicle(CaseRecord):
    """What each of a provider's posts changed. Derived with its profile; `changes.records` gives the shape."""

    path_to_case = "provider__case"

    provider = models.OneToOneField(Provider, models.CASCADE, related_name="chronicle")
    entries = models.JSONField()


class Place(CaseRecord):
    """Where an identifier lies among hosts and addresses; see `watching.paths`."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="+", db_index=False)
    identifier = models.OneToOneField(Identifier, models.CASCADE, related_name="+")
    path = models.TextField()
    is_range = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["case", "path", "identifier"], name="places_by_path"),
            models.Index(fields=["case", "identifier"], name="places_in_order"),
            models.Index(fields=["case"], condition=models.Q(is_range=True), name="places_of_ranges"),
        ]


class Watch(CaseRecord):
    class Kind(models.TextChoices):
        SELECTOR = "selector"
        PROVIDER = "provider"
        SEARCH = "search"

    case = models.ForeignKey(Case, models.CASCADE, related_name="watches", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # The same for every spelling of what is watched.
    key = models.CharField(max_length=32)
    # A selector as it was written, or an account's name.
    written = models.TextField(blank=True)
    # The other fields of its `Selector`.
    reading = models.JSONField(default=list)
    # A provider is watched through an account, which outlives merges.
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="watches")
    search = models.ForeignKey("dashboard.SavedSearch", models.CASCADE, null=True, related_name="watches")
    # The accounts of the providers that the search found when it was first watched.
    known = models.JSONField(default=list)
    note = models.TextField(blank=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "key"], name="one_watch_of_a_key")]

    @property
    def title(self) -> str:
        return self.search.name if self.search else self.written


class Screening(CaseRecord):
    """An upload has been checked against the watchlist."""

    path_to_case = "upload__case"

    upload = models.OneToOneField(Upload, models.CASCADE, related_name="screening")
    # How many posts it had then. It gains some when it is resumed, or when an earlier import of the same is undone.
    stored = models.PositiveIntegerField()
    watches = models.PositiveIntegerField()


class Alert(CaseRecord):
    """What one upload brought for one watch."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="alerts", db_index=False)
    watch = models.ForeignKey(Watch, models.CASCADE, related_name="alerts", db_index=False)
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="alerts")
    post_count = models.PositiveIntegerField()
    # The first of the posts, and `watching.findings.Finding`s.
    posts = models.JSONField()
    findings = models.JSONField()
    seen_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    seen_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["watch", "upload"], name="one_alert_for_an_upload")]
        indexes = [models.Index(fields=["case", "seen_at"])]
