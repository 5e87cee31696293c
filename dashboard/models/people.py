from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case, Source


class Provider(CaseRecord):
    """One or more accounts that sell hosting. The two JSON fields are derived from their spans, by `profiles`."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="providers")
    name = models.TextField()
    summary = models.JSONField(default=dict)
    profile = models.JSONField(default=dict)

    @property
    def lead(self) -> "Account":
        """The account whose provider it was before any merge, and will be if they are all undone."""
        accounts = self.accounts.select_related("source").order_by("pk")
        return accounts.filter(own_provider_id=self.pk).first() or accounts[0]


class Account(CaseRecord):
    case = models.ForeignKey(Case, models.CASCADE, related_name="accounts")
    source = models.ForeignKey(Source, models.CASCADE, related_name="accounts")
    name = models.TextField()
    provider = models.ForeignKey(Provider, models.SET_NULL, null=True, related_name="accounts")
    # The id that its provider has when it stands alone. It is kept so that undoing a merge or a ruling keeps the URL.
    own_provider_id = models.BigIntegerField(null=True)
    seller_score = models.FloatField(default=0)
    role = models.CharField(max_length=10, default="other")
    reasons = models.JSONField(default=list)
    post_count = models.PositiveIntegerField(default=0)
    # The latest verdict. None leaves the decision to the score.
    ruled_provider = models.BooleanField(null=True)
    # Work that is owed, kept here so that whichever job comes next does it.
    needs_decision = models.BooleanField(default=False)
    needs_profile = models.BooleanField(default=False)
    needs_links = models.BooleanField(default=False)
    # A correction is saved without waiting for the profile, which the next page that needs it builds.
    corrected = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="one_account_of_a_name")]
        indexes = [
            # With the name, so that a search for part of one reads only this.
            models.Index(fields=["case", "-seller_score", "id", "name"]),
            models.Index(fields=["case"], condition=models.Q(needs_links=True), name="unlinked_accounts"),
            models.Index(fields=["case"], condition=models.Q(corrected=True), name="corrected_accounts"),
        ]


class Verdict(CaseRecord):
    """A person's ruling on whether an account is a provider. Append-only: undoing one adds another."""

    path_to_case = "account__case"

    account = models.ForeignKey(Account, models.CASCADE, related_name="verdicts")
    is_provider = models.BooleanField(null=True)
    note = models.TextField(blank=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
