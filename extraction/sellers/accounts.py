"""From the scores of an account's posts to the account's own."""

from collections.abc import Iterable

LEAST_PROVIDER_SCORE = 0.5
# Few advertise in a rival's thread, and its customers use all of a seller's words.
_IN_RIVALS_THREAD = 0.5
_SECOND_POST = 0.25


def post_score(seller_score: float, in_rivals_thread: bool) -> float:
    return seller_score * _IN_RIVALS_THREAD if in_rivals_thread else seller_score


def account_score(post_scores: Iterable[float]) -> float:
    """The best post decides, helped a little by the next. A sum would make a seller of anyone who talks a lot."""
    best, second, *_ = [*sorted(post_scores, reverse=True), 0.0, 0.0]
    return round(best + (1 - best) * second * _SECOND_POST, 3)
