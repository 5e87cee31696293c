"""Links between accounts, and what people decided about them."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.people import Account

LONGEST_NOTE = 1000


class Clue(CaseRecord):
    """Something that an account may share with another. Only accounts with a key in common are ever compared."""

    class Kind(models.TextChoices):
        CONTACT = "contact"
        DOMAIN = "domain"
        ADVERT = "advert"
        NAME = "name"
        HANDLE = "handle"

    path_to_case = "account__case"

    account = models.ForeignKey(Account, models.CASCADE, related_name="clues")
    # A hash of the case, the kind and the value.
    key = models.BigIntegerField(db_index=True)
    kind = models.CharField(max_length=8, choices=Kind)
    # The posts behind an advert's clue, and the identifiers behind the others.
    records = models.JSONField()


class Link(CaseRecord):
    """Two accounts that may be one person. All but the status is derived from their clues."""

    class Strength(models.TextChoices):
        STRONG = "strong"
        WEAK = "weak"

    class Status(models.TextChoices):
        SUGGESTED = "suggested"
        MERGED = "merged"
        REJECTED = "rejected"

    case = models.ForeignKey(Case, models.CASCADE, related_name="links", db_index=False)
    # The account with the lower id comes first.
    first = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Account, models.CASCADE, related_name="+")
    strength = models.CharField(max_length=6, choices=Strength, default=Strength.WEAK)
    impersonation = models.BooleanField(default=False)
    # Pieces of `linking.evidence.Evidence`, the most telling first. A link with none is kept for its decisions.
    evidence = models.JSONField(default=list)
    # The latest decision. Naming its maker also keeps both accounts when their import is undone.
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=9, choices=Status, default=Status.SUGGESTED)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_link_for_a_pair")]
        indexes = [models.Index(fields=["case", "status", "strength"])]

    @property
    def kind(self) -> str:
        return str(self.evidence[0]["kind"]) if self.evidence else "manual"

    @property
    def url(self) -> str:
        return f"{reverse('link', args=[self.first_id])}?with={self.second_id}"

    @property
    def standing(self) -> str:
        """In one word: what was decided, or else what the evidence suggests."""
        if self.status != self.Status.SUGGESTED or self.is_implied:
            return self.Status.MERGED.value if self.is_implied else str(self.status)
        return "impersonation" if self.impersonation else str(self.strength)

    @property
    def is_implied(self) -> bool:
        """Nobody decided on this pair, but other merges have made one provider of it."""
        provider = self.first.provider_id
        return self.status == self.Status.SUGGESTED and provider is not None and provider == self.second.provider_id


class Decision(CaseRecord):
    """Append-only: undoing one adds another, which makes the link a suggestion again."""

    path_to_case = "link__case"

    link = models.ForeignKey(Link, models.CASCADE, related_name="decisions")
    status = models.CharField(max_length=9, choices=Link.Status)
    note = models.TextField(blank=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)


class CommonMark(CaseRecord):
    """A person's word that a value ties nobody to anybody. Append-only: the latest for a value holds."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="common_marks")
    # As `linking.spelling` writes it. It names no Identifier, since a new reading may replace that row.
    value = models.TextField()
    is_common = models.BooleanField()
    note = models.TextField(blank=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    @property
    def words(self) -> str:
        return self.value.partition(":")[2]
