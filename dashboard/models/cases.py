from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord

LONGEST_NAME = 200


class Case(CaseRecord):
    path_to_case = "pk"

    name = models.CharField(max_length=LONGEST_NAME)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="owned_cases")
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, through="Membership", related_name="cases")
    created_at = models.DateTimeField(auto_now_add=True)
    # So many new edits and verdicts start a retraining. Zero leaves it to the button.
    retrain_after = models.PositiveIntegerField(default=50)

    class Meta:
        # Not unique across owners: a refused name would tell that someone else's case exists.
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_case_of_a_name")]

    def __str__(self) -> str:
        return self.name

    def lock(self) -> None:
        """Makes the writers of this case take turns until the transaction ends. SQLite's do so anyway."""
        Case.objects.select_for_update(no_key=True).filter(pk=self.pk).values_list("pk").first()


class Source(CaseRecord):
    """A forum. Equal names on two sources are two accounts."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="sources")
    name = models.CharField(max_length=LONGEST_NAME)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "name"], name="one_source_of_a_name")]

    def __str__(self) -> str:
        return self.name
