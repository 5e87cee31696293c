"""From the scores of an account's posts to the account's own."""

from collections.abc import Iterable

LEAST_PROVIDER_SCORE = 0.5
PLAIN_ADVERT_SCORE = 0.75
_WHEN_DOUBTFUL = 0.5
_SECOND_POST = 0.25


def post_score(seller_score: float, doubtful: bool) -> float:
    """Customers use all of a seller's words, so a post counts for less where a customer is likelier to write."""
    return seller_score * _WHEN_DOUBTFUL if doubtful else seller_score


def account_score(post_scores: Iterable[float]) -> float:
    """The best post decides, helped a little by the next. A sum would make a seller of anyone who talks a lot."""
    best, second, *_ = [*sorted(post_scores, reverse=True), 0.0, 0.0]
    return round(best + (1 - best) * second**2 * _SECOND_POST, 3)
