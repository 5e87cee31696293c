"""The one place that decides who sees what."""

from typing import ClassVar, Self, TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.db import models

_Record = TypeVar("_Record", bound="CaseRecord", covariant=True)


class CaseQuerySet(models.QuerySet[_Record]):
    def visible_to(self, user: User | AnonymousUser) -> Self:
        """Only members see a case, administrators included."""
        return self.filter(**{self.model.path_to_members: user.pk}) if user.is_authenticated else self.none()


class CaseRecord(models.Model):
    path_to_members: ClassVar[str] = "case__members"

    objects = CaseQuerySet.as_manager()

    class Meta:
        abstract = True
