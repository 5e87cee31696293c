from django.conf import settings
from django.db import models

from dashboard.models.access import CaseRecord
from dashboard.models.cases import Case
from dashboard.models.posts import Post
from dashboard.models.spans import LONGEST_LABEL, Span

LONGEST_VALUE = 500


class Edit(CaseRecord):
    """One act of a person, with any number of corrections. Append-only: undoing one adds another."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="edits")
    summary = models.TextField()
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undoing")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)


class Correction(CaseRecord):
    """What some words of a post are. It holds for every post of the case with the same text."""

    path_to_case = "edit__case"

    edit = models.ForeignKey(Edit, models.CASCADE, related_name="corrections")
    post = models.ForeignKey(Post, models.CASCADE, related_name="corrections")
    part = models.CharField(max_length=5, choices=Span.Part)
    # Says instead that the post is fully reviewed: it has no span but those that corrections give it.
    completes = models.BooleanField(default=False)
    # Into the raw body or the title. With the words, they keep their place when the cleaner changes.
    start = models.PositiveIntegerField(default=0)
    end = models.PositiveIntegerField(default=0)
    words = models.TextField(blank=True)
    # Empty when the words are no attribute.
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)
    # Empty when they are left to the extractor.
    value = models.TextField(blank=True)
    stance = models.CharField(max_length=10, blank=True)


class Term(CaseRecord):
    """A case's own lexicon entry. A label that Hostscope does not ship is an attribute of the case's own."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="terms")
    label = models.CharField(max_length=LONGEST_LABEL)
    spelling = models.TextField()
    # The English term. Empty when these words must never have this label.
    term = models.TextField(blank=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
