"""Saved searches, rates and the rows behind facets."""

from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import LONGEST_NAME, Case
from dashboard.models.people import Account, Provider
from dashboard.models.posts import Post, Thread

LONGEST_CURRENCY = 10


class SavedSearch(CaseRecord):
    class Scope(models.TextChoices):
        POSTS = "posts"
        PROVIDERS = "providers"

    case = models.ForeignKey(Case, models.CASCADE, related_name="saved_searches", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)
    scope = models.CharField(max_length=10, choices=Scope)
    # The page's query string, without the question mark.
    query = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "scope", "name"], name="one_search_of_a_name")]

    def __str__(self) -> str:
        return self.name


class Rate(CaseRecord):
    """The US dollars in one unit of a currency, as a person entered them."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="rates", db_index=False)
    currency = models.CharField(max_length=LONGEST_CURRENCY)
    day = models.DateField()
    dollars = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "currency", "day"], name="one_rate_a_day")]


class PostEntry(CaseRecord):
    """A post as the full-text index reads it. Migration 0002 ties the index to `marks` and `words`."""

    # The post's day, then its id, so that the index yields posts by date. See `search.entries.place_of`.
    id = models.BigIntegerField(primary_key=True)
    case = models.ForeignKey(Case, models.CASCADE, related_name="+", db_index=False)
    post = models.OneToOneField(Post, models.CASCADE, related_name="+")
    # Of the day, in UTC.
    second = models.PositiveIntegerField()
    length = models.PositiveIntegerField()
    # What facets count, one a line.
    facts = models.TextField()
    # All that filters look for, as tokens that no word can be.
    marks = models.TextField()
    # Its stems, in order.
    words = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["case", "id"])]


class Unindexed(CaseRecord):
    """A post that has spans and no entry yet. Without this list each job would have to look at every post."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="+")
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")


class NameEntry(CaseRecord):
    """An account's name or a thread's title, in a full-text index of its own."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    account = models.OneToOneField(Account, models.CASCADE, null=True, related_name="+")
    thread = models.OneToOneField(Thread, models.CASCADE, null=True, related_name="+")
    marks = models.TextField()
    words = models.TextField()


class ProviderEntry(CaseRecord):
    """What the table of providers is filtered and sorted by, so that no profile has to be loaded for that."""

    provider = models.OneToOneField(Provider, models.CASCADE, primary_key=True, related_name="entry")
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    name = models.TextField()
    services = models.TextField(null=True)
    countries = models.TextField(null=True)
    abuse = models.PositiveIntegerField(null=True)
    contacts = models.PositiveIntegerField(null=True)
    first_seen = models.DateField(null=True)
    last_seen = models.DateField(null=True)
    score = models.FloatField()
    facts = models.TextField()
    marks = models.TextField()
    words = models.TextField()
    # By mark, the key of the claim that a fact rests on, or the id of the identifier.
    evidence = models.JSONField()


class MonthlyPrice(CaseRecord):
    case = models.ForeignKey(Case, models.CASCADE, related_name="+")
    amount = models.FloatField()
    currency = models.CharField(max_length=LONGEST_CURRENCY)
    # As an ordinal. An undated price has the last day of the calendar, and so the latest rate.
    day = models.PositiveIntegerField()
    # Null while the currency has no rate.
    dollars = models.FloatField(null=True)

    class Meta:
        abstract = True


class PostPrice(MonthlyPrice):
    post = models.ForeignKey(Post, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["post", "dollars"])]


class ProviderPrice(MonthlyPrice):
    provider = models.ForeignKey(Provider, models.CASCADE, related_name="+", db_index=False)
    # Its key, value and details.
    claim = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["provider", "dollars"])]
