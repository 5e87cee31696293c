"""The one place that decides who sees what."""

from typing import ClassVar, Self, TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.db import models

_Record = TypeVar("_Record", bound="CaseRecord", covariant=True)


class CaseQuerySet(models.QuerySet[_Record]):
    def visible_to(self, user: User | AnonymousUser) -> Self:
        """Only members see a case, administrators included."""
        return self.filter(**{self._path("user"): user.pk}) if user.is_authenticated else self.none()

    def with_standing(self) -> Self:
        """After `visible_to`, whose join it shares, this adds each record's case and the user's role there."""
        return self.annotate(standing_case=models.F(self._path("case")), standing_role=models.F(self._path("role")))

    def _path(self, field: str) -> str:
        return f"{self.model.path_to_case}__memberships__{field}".removeprefix("pk__")


class CaseRecord(models.Model):
    path_to_case: ClassVar[str] = "case"

    objects = CaseQuerySet.as_manager()

    class Meta:
        abstract = True
