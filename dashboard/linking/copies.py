"""Whether two accounts' adverts are copies of each other, once the wording that many sellers paste is left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from dashboard.linking import adverts
from dashboard.linking.clues import Kind, key_of
from dashboard.linking.evidence import ADVERT, Evidence, Side, piece
from dashboard.models import Clue, Post
from dashboard.rows import rows_of

_MOST_PAIRS, _CLUES_READ, _STRANGERS_READ = 3, 200, 8


def same_advert(case: int, shared: Counter[tuple[int, int]]) -> Iterator[Evidence]:
    """`shared` counts the hashes that the sketches of two posts have in common."""
    candidates = [pair for pair, count in shared.most_common(_MOST_PAIRS) if count >= adverts.LEAST_SHARED_HASHES]
    if not candidates:
        return
    posts = _posts(pk for pair in candidates for pk in pair)
    pairs = [(posts[one], posts[other]) for one, other in candidates if one in posts and other in posts]
    # Within one thread, a copy is a quote that has lost its markup.
    overlaps = [
        (adverts.overlap(one, other, _boilerplate(case, one, other)), one.pk, other.pk)
        for one, other in pairs
        if one.thread_id != other.thread_id and adverts.overlap(one, other)
    ]
    if overlaps and (best := max(overlaps))[0]:
        sides = [Side(value="", post=pk, identifier=None) for pk in best[1:]]
        yield piece(ADVERT, f"Their adverts share {best[0]:.0%} of their wording", sides)


def _boilerplate(case: int, one: Post, other: Post) -> frozenset[int]:
    """The runs of words that too many accounts have. A sketch is a sample, so some of them look rare in the index."""
    keys = [key_of(case, Kind.ADVERT, hashed) for hashed in {*adverts.sketch(one)} & {*adverts.sketch(other)}]
    clues = Clue.objects.filter(key__in=keys).exclude(account__in=(one.account_id, other.account_id))
    strangers: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for account, records in clues.values_list("account", "records")[:_CLUES_READ]:
        strangers[account].update(records)
    too_many = adverts.MOST_AUTHORS - 1  # besides these two
    if len(strangers) < too_many:
        return frozenset()
    closest = sorted(strangers.values(), key=Counter.total, reverse=True)[:_STRANGERS_READ]
    posts = _posts(counts.most_common(1)[0][0] for counts in closest)
    users = Counter(run for post in posts.values() for run in adverts.runs_in(post))
    return frozenset(run for run, count in users.items() if count >= too_many)


def _posts(ids: Iterable[int]) -> dict[int, Post]:
    found = Post.objects.filter(pk__in=set(ids))
    return {post.pk: post for post in rows_of(found, "account_id", "thread_id", "raw", "cleaned", "markup")}
