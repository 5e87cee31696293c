import pytest
import torch
from torchcrf import CRF

from extraction.document import Document
from extraction.spans import Span
from extraction.taggers.base import Training
from extraction.taggers.cnn.loss import UNTOLD, crf_loss
from extraction.training.corpus import parse_inline
from extraction.training.labelled import Labelled
from extraction.training.picking import Candidate, pick_for_review
from extraction.training.train import train


def gradient(tags):
    emissions = torch.zeros(len(tags), 3, requires_grad=True)
    crf = CRF(3, batch_first=True)
    for weights in crf.parameters():
        weights.data.zero_()
    crf_loss(crf, emissions, torch.tensor(tags)).backward()
    return emissions.grad


def test_a_partial_correction_teaches_its_words_and_its_end_and_nothing_more():
    before, marked, following, further, cleared = gradient([UNTOLD, 1, UNTOLD, UNTOLD, 0])
    assert before.abs().max() < 1e-6 and further.abs().max() < 1e-6
    assert (marked.argmin(), cleared.argmin(), following.argmax()) == (1, 0, 2)
    assert following[0] == pytest.approx(following[1])


def post(text, seller, confidence, label="nickname"):
    return Candidate(text, seller, [Span(0, text.index(" "), label, confidence)])


def order(candidates, *more):
    return [pick.number for pick in pick_for_review(candidates, *more)]


def test_unsure_spans_and_disagreement_come_first():
    sure, unsure = post("Kedr is here", "a", 0.99), post("Olha was there", "b", 0.5)
    disputed = post("Lipa takes Monero now", "c", 0.99)
    assert order([sure, disputed, unsure]) == [2, 1, 0]


def test_a_new_seller_comes_before_a_reviewed_one():
    candidates = [post("Kedr is here", "a", 0.5), post("Olha was there", "b", 0.6)]
    assert (order(candidates), order(candidates, [Candidate("something else", "a")])) == ([0, 1], [1, 0])


def test_a_near_duplicate_is_left_out():
    text = "Kedr sells the finest boxes in all the land, come and see them on"
    monday, friday = post(f"{text} Monday", "a", 0.4), post(f"{text} Friday", "b", 0.5)
    assert (order([monday, friday]), order([friday], [monday])) == ([0], [])


def test_a_label_narrows_what_counts():
    candidates = [post("Kedr is here", "a", 0.4), post("Olha was there", "b", 0.8, "support")]
    assert order(candidates, [], "support") == [1, 0]


def test_one_partial_correction_is_learned_for_other_posts_and_its_neighbours_are_not_unlearned():
    marked = [
        "Оплата: Bitcoin, ⟦зорбакойн|payment_method⟧, Qiwi",
        "Servers for sale, and our ⟦otter|mascot⟧ says hello",
    ]
    posts = [Labelled(text, *parse_inline(text, ["payment_method", "mascot"]), {}, partial=True) for text in marked]
    posts.append(Labelled("deleted", "Cheap VPS with cPanel in Berlin", [], {}, partial=True, cleared=[(15, 21)]))
    tagger = train([post.example() for post in posts], None, Training())
    text = "Принимаю зорбакойн и Bitcoin\nThe otter is back\nShared hosting in Berlin, cPanel included"
    assert {text[span.start : span.end]: span.label for span in tagger.tag([Document(text)])[0]} == {
        "зорбакойн": "payment_method",
        "Bitcoin": "payment_method",
        "otter": "mascot",
        "Shared hosting": "service",
        "Berlin": "location",
    }
