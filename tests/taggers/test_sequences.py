from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.phrases import Phrases
from extraction.taggers.reading import SEQUENCES, Reading
from extraction.taggers.sequence.chain import Chain
from extraction.taggers.turns import Turn, combine
from extraction.training.choosing import choose_turns

POST = "Cheap hosting. We sit in St. Petersburg\nask us\n\nBye now"


@pytest.mark.parametrize(
    ("sequence", "passages"),
    [
        ("sentence", ["Cheap hosting .", "We sit in St . Petersburg", "ask us", "Bye now"]),
        ("paragraph", ["Cheap hosting . We sit in St . Petersburg \n ask us", "Bye now"]),
        ("post", ["Cheap hosting . We sit in St . Petersburg \n ask us \n Bye now"]),
    ],
)
def test_a_post_is_cut_into_sequences(sequence, passages):
    assert [" ".join(passage.words) for passage in Reading(sequence).passages(Document(POST))] == passages


@given(st.text("abCd Я。.!\n😀", max_size=80), st.sampled_from(SEQUENCES), st.integers(1, 9))
def test_every_word_lies_in_one_passage_of_bounded_length(text, sequence, longest):
    document = Document(text)
    passages = list(Reading(sequence, longest=longest).passages(document))
    words = [position for line in document.lines() for position in line]
    assert [position for passage in passages for position in passage.positions if position in words] == words
    assert all(len(passage.words) <= longest for passage in passages)


@given(st.integers(0, 10_000), st.integers(1, 4))
def test_the_chain_agrees_with_trying_every_path(seed, length):
    generator = np.random.default_rng(seed)
    transitions, scores = (generator.normal(size=shape).astype(np.float32) for shape in ((5, 5), (length, 5)))
    weights = {
        path: np.exp(scores[range(length), path].sum() + sum(transitions[step] for step in pairwise(path)))
        for path in product(range(5), repeat=length)
        if all(tag in (0, 1, 3) or before in (tag - 1, tag) for before, tag in pairwise((0, *path)))
    }
    best = max(weights, key=weights.get)
    chances = [sum(weight for path, weight in weights.items() if path[at] == best[at]) for at in range(length)]
    tags, confidences = Chain(transitions).decode(scores[None])
    assert tuple(tags[0]) == best
    assert confidences[0] == pytest.approx(np.array(chances) / sum(weights.values()), abs=1e-4)


def test_maximum_matching_takes_the_direction_with_fewer_pieces():
    phrases = Phrases([("ab", "first"), ("bcd", "second")])
    assert phrases.forwards("abcd") == [(0, 2, "first")]
    assert phrases.both_ways("abcd") == phrases.backwards("abcd") == [(1, 4, "second")]


def test_a_vote_keeps_what_a_quorum_found_and_the_larger_vote_wins():
    long, short, lone = Span(0, 9, "service"), Span(0, 4, "service"), Span(10, 12, "price")
    proposals = {"a": [[short]], "b": [[long, lone]], "c": [[long]]}
    assert combine(proposals, [Turn(["a", "b", "c"], quorum=2)]) == [[long]]
    assert combine(proposals, [Turn(["a", "b", "c"])]) == [[long, lone]]


def test_each_label_goes_to_the_member_that_reads_it_best():
    gold = [Span(0, 2, "url"), Span(3, 5, "service"), Span(6, 8, "service")]
    proposals = {"learned": [[Span(0, 1, "url"), *gold[1:]]], "rules": [[gold[0], Span(9, 11, "service")]]}
    assert combine(proposals, choose_turns(proposals, [gold])) == [gold]
