from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case


class Role(models.IntegerChoices):
    """Each may do all that the one before may."""

    VIEWER = 1
    ANALYST = 2
    OWNER = 3


class Membership(CaseRecord):
    case = models.ForeignKey(Case, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.ANALYST)
    since = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "user"], name="one_role_in_a_case")]


class Token(models.Model):
    """Lets a program act as its user. The secret itself is shown once and kept nowhere."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)
