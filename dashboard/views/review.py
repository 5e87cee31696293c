"""The posts whose review would teach the extractor most."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.correcting.review import review_queue, standing_reviews
from dashboard.models import Case
from dashboard.views.cards import cards_for
from dashboard.views.common import find, parameter
from dashboard.wording import LABEL_NAMES, label_name

_POSTS = 5
_LANGUAGES = {"ru": "Russian", "en": "English"}


def queue(request: HttpRequest, pk: int) -> HttpResponse:
    case = find(request, Case, pk)
    chosen = {name: parameter(request, name) for name in ("label", "language", "provider")}
    providers = {str(number): name for number, name in case.providers.order_by("name").values_list("pk", "name")}
    posts = case.posts.all()
    if chosen["language"] in _LANGUAGES:
        posts = posts.filter(languages__contains=chosen["language"])
    if chosen["provider"] in providers:
        posts = posts.filter(account__provider=int(chosen["provider"]))
    elif chosen["provider"] != "anyone":
        posts = posts.filter(is_offer=True)
    passed = int(skip) if (skip := parameter(request, "skip")).isdecimal() and len(skip) < 4 else 0
    picked = review_queue(case, posts, chosen["label"], passed + _POSTS + 1)[passed:]
    labels = dict.fromkeys([*LABEL_NAMES, *case.terms.values_list("label", flat=True).distinct()])
    context = {
        "case": case,
        "tab": "review",
        "filters": [
            ("label", "Every label", {label: label_name(label) for label in labels}, chosen["label"]),
            ("language", "Every language", _LANGUAGES, chosen["language"]),
            ("provider", "Every provider's offers", {"anyone": "Anyone's posts", **providers}, chosen["provider"]),
        ],
        "picked": picked[:_POSTS],
        "next_skip": passed + _POSTS if picked[_POSTS:] else None,
        "reviewed": standing_reviews(case).count(),
    }
    return render(request, "review.html", context | cards_for(post for post, _ in picked[:_POSTS]))
