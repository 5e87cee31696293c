"""A forum of any size, made from the two real ones: python -m benchmarks.speed.generating POSTS FILE

Each copy of their threads has its own names, contacts, dates and wording, so sellers keep their real share and no two
texts are equal. On top come the records that only a large forum has: the constants below name them.
"""

import csv
import random
import re
import string
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import LANGUAGES, reference

# Each with its share of the replies.
LONG_THREADS = {"Курилка": 0.03, "Introduce yourself": 0.01, "Off topic": 0.003}
BUSY_MEMBERS = {"moderator": 0.03, "oldtimer": 0.015, "evergreen_host": 0.012}
BUSY_SELLER, ESCROW, _ESCROW_SHARE = "evergreen_host", "escrow@garant.example", 0.025
_BUSY_ADVERT = (
    "Абузоустойчивые VPS в Нидерландах от ${}/мес, выделенные серверы. Оплата Bitcoin. Jabber: sales@evergreen.example"
)
_BUSY_ADVERT_SHARE, _REWORDED = 0.1, 5
_CONTACT = re.compile(
    r"[\w.-]+(?=@\w)|(?<![\w.])@\w{4,}|\d{6,}|[a-z0-9-]{4,}(?=\.(?:ru|com|net|org|biz|su|info|pro)\b)"
)
_WELL_KNOWN = {
    "google",
    "youtube",
    "yandex",
    "mail",
    "gmail",
    "jabber",
    "rghost",
    "virustotal",
    "microsoft",
    "facebook",
}


class _Pattern(NamedTuple):
    author: str
    date: datetime
    words: list[str]
    plain: list[int]  # the places of ordinary words


class _Thread(NamedTuple):
    title: str
    posts: list[_Pattern]
    vocabulary: list[str]


def generate(path: Path, posts: int, seed: int = 0) -> Path:
    """Files of different seeds share no post or thread, and no author but the busy ones."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["post_id", "thread_id", "thread_title", "author", "date", "text"])
        writer.writerows((f"{seed}-{n}", *row) for n, row in enumerate(islice(_rows(seed), posts)))
    return path


def _rows(seed: int) -> Iterator[tuple[str, ...]]:
    chance, threads, seen = random.Random(seed), _real_threads(), set[int]()
    for copy in count():
        cipher, later = _cipher(chance), timedelta(days=chance.randrange(2500), seconds=chance.randrange(86_400))
        for number, (title, posts, vocabulary) in enumerate(chance.sample(threads, len(threads))):
            own_thread = (f"{seed}-{copy}-{number}", f"{title} {chance.choice(vocabulary)}")
            for place, post in enumerate(posts):
                thread, author = own_thread, post.author.translate(cipher)
                text = _with_new_contacts(_reworded(post, vocabulary, chance), cipher)
                if place and (long_thread := _drawn(LONG_THREADS, chance)):
                    thread = (f"{seed}-{long_thread}", long_thread)
                if place:
                    author = _drawn(BUSY_MEMBERS, chance) or author
                if author == BUSY_SELLER and chance.random() < _BUSY_ADVERT_SHARE:
                    thread = (f"{seed}-{BUSY_SELLER}", "Абузоустойчивый хостинг Evergreen")
                    text = _BUSY_ADVERT.format(20 + copy % 7)
                if chance.random() < _ESCROW_SHARE:
                    text += f"\nГарант: {ESCROW}"
                while hash(text) in seen:
                    text += f" {chance.choice(vocabulary)}"
                seen.add(hash(text))
                yield *thread, author, (post.date + later).isoformat(), text


def _real_threads() -> list[_Thread]:
    threads: dict[tuple[str, str], _Thread] = {}
    vocabularies = defaultdict[str, list[str]](list)
    for language in LANGUAGES:
        with reference(f"data/forums/{language}.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                words = row["text"].split(" ")
                plain = [place for place, word in enumerate(words) if word.isalpha() and word.islower()]
                vocabularies[language] += (words[place] for place in plain)
                date = datetime.fromisoformat(row["date"]).replace(tzinfo=None)
                thread = _Thread(row["thread_title"], [], vocabularies[language])
                threads.setdefault((language, row["thread_id"]), thread).posts.append(
                    _Pattern(row["author"], date, words, plain)
                )
    return list(threads.values())


def _cipher(chance: random.Random) -> dict[int, int]:
    alphabets = ["aeiouy", "bcdfghjklmnpqrstvwxz", "аеиоуыэюя", "бвгджзклмнпрстфхцчш", string.digits[1:]]
    plain, swapped = "".join(alphabets), "".join("".join(chance.sample(one, len(one))) for one in alphabets)
    return str.maketrans(plain + plain.upper(), swapped + swapped.upper())


def _reworded(post: _Pattern, vocabulary: list[str], chance: random.Random) -> str:
    words = post.words.copy()
    for place in post.plain[chance.randrange(_REWORDED) :: _REWORDED]:
        words[place] = chance.choice(vocabulary)
    if post.plain and chance.random() < 0.3:  # a slip of the finger: the number of distinct words keeps growing
        word = words[place := chance.choice(post.plain)]
        cut = chance.randrange(len(word))
        words[place] = word[:cut] + chance.choice(word) + word[cut:]
    return " ".join(words)


def _with_new_contacts(text: str, cipher: dict[int, int]) -> str:
    if not re.search(r"@|\d{6}|\.[a-z]{2}", text):
        return text
    return _CONTACT.sub(lambda found: found[0] if found[0] in _WELL_KNOWN else found[0].translate(cipher), text)


def _drawn(shares: dict[str, float], chance: random.Random) -> str | None:
    return next((name for name, share in shares.items() if chance.random() < share), None)


if __name__ == "__main__":
    generate(Path(sys.argv[2]), int(sys.argv[1]))
