from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.people import Account


class Identifier(CaseRecord):
    """A contact or address in its one canonical spelling."""

    WEB_KINDS = ("url", "domain", "onion", "ip", "cidr", "asn")

    case = models.ForeignKey(Case, models.CASCADE, related_name="identifiers", db_index=False)
    # A digest of kind and value, as a URL can be longer than an index allows.
    key = models.CharField(max_length=32)
    kind = models.CharField(max_length=12)
    value = models.TextField()
    # False for a bad checksum. Such a value is shown, and ties nobody to anybody.
    valid = models.BooleanField(default=True)
    claimants = models.PositiveIntegerField(default=0)
    repeaters = models.PositiveIntegerField(default=0)
    claimed_by_provider = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "key"], name="one_identifier_of_a_key")]
        indexes = [
            models.Index(fields=["case", "kind"]),
            models.Index(fields=["case", "-claimed_by_provider", "-claimants", "-repeaters", "id", "kind"]),
        ]


class Holding(CaseRecord):
    """How an account stands to an identifier: it claims it, or only repeats it. Derived from spans, by `holdings`."""

    path_to_case = "identifier__case"

    identifier = models.ForeignKey(Identifier, models.CASCADE, related_name="holdings", db_index=False)
    account = models.ForeignKey(Account, models.CASCADE, related_name="holdings")
    ground = models.CharField(max_length=12)
    claims = models.BooleanField()
    posts = models.JSONField()
    first_seen = models.DateTimeField(null=True)
    last_seen = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["identifier", "account"], name="one_holding_for_a_pair")]
        indexes = [models.Index(fields=["identifier", "-claims", "first_seen", "id"])]
