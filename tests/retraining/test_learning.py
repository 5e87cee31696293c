from dashboard.correcting.corrections import Change, correct, mark_reviewed, undo
from dashboard.providers import record_verdict
from dashboard.retraining import attempt
from dashboard.versions.serving import activate, active_model, install_model, shipped_model
from extraction.paths import SHIPPED_MODEL
from extraction.spans import Span
from extraction.taggers.base import Training
from extraction.taggers.store import save_model
from extraction.training.labelled import Labelled
from extraction.training.train import train


def test_a_model_that_does_as_well_on_sellers_new_to_both_is_activated(case, reviewed, trainings, retrain):
    done = retrain()
    assert (done.outcome, active_model(case), done.comparisons["reviewed"]["sellers"]) == ("equal", done.model, 3)
    assert sorted(lesson.fields["seller"] for lesson in trainings[0][1]) == done.sellers
    assert len(done.sellers) == 5 and set(done.sellers).isdisjoint(done.held_sellers)
    assert {post.model for post in case.posts.all()} == {done.model}


def test_too_little_evidence_waits_for_a_person(case, adverts, mark, trainings, retrain):
    mark(adverts[0], "Monero")
    assert (retrain().outcome, active_model(case)) == ("unproven", shipped_model())


def test_a_person_who_changed_the_model_meanwhile_has_the_last_word(
    case, owner, reviewed, trainings, retrain, monkeypatch
):
    copy = attempt.improve_apart
    monkeypatch.setattr(attempt, "improve_apart", lambda *given: (activate(shipped_model(), case, owner), copy(*given)))
    done = retrain()
    assert (done.outcome, active_model(case)) == ("equal", shipped_model())
    assert "the active model was changed" in done.reasons[-1]


def test_it_goes_on_from_the_nearest_model_that_learned_nothing_undone(case, owner, adverts, mark, trainings, retrain):
    def learn(post):
        edit, model = mark(post, "Monero"), retrain().model
        activate(model, case, owner)
        return edit, model

    (_, first), (regretted, second), (_, third) = map(learn, adverts[:3])
    undo(regretted, owner)
    done = retrain()
    assert [base for base, _ in trainings] == [SHIPPED_MODEL, first.folder, second.folder, first.folder]
    assert (done.model.parent, done.compared_with) == (first, third)


def test_a_model_that_cannot_go_on_training_leaves_it_to_the_shipped_one(
    case, owner, adverts, mark, trainings, retrain, tmp_path
):
    example = Labelled("1", "just whistle twice", [Span(5, 18, "signal")], {}).example()
    save_model(train([example], "baseline", Training()), tmp_path / "baseline")
    activate(installed := install_model(tmp_path / "baseline"), case, owner)
    mark(adverts[0], "Monero")
    assert (retrain().compared_with, trainings[0][0]) == (installed, SHIPPED_MODEL)


def test_an_overruled_seller_moves_the_score_of_a_similar_account_until_rolled_back(
    case, owner, ingest, retrain, finish
):
    text = "Selling {} game server slots for our clan league, ${} a month. Order now, message me in Telegram @{}"
    ingest(
        *(
            {"author": name, "thread_id": name, "thread_title": "Clan league servers", "text": text.format(*more, name)}
            for name, *more in [("clanmaster", "cheap", 5), ("fragdealer", "fast", 7)]
        )
    )
    similar = case.posts.filter(account__name="fragdealer").values_list("seller_score", flat=True)
    before = similar.get()
    record_verdict(case.accounts.get(name="clanmaster"), owner, before < 0.5, "")
    done = retrain()
    assert (done.outcome, done.counts["verdicts"], active_model(case)) == ("equal", 1, done.model)
    assert (similar.get() - before) * (1 if before < 0.5 else -1) > 0.15
    finish(*activate(shipped_model(), case, owner))
    assert similar.get() == before


def test_a_batch_of_wrong_corrections_is_stopped_though_the_held_out_sellers_repeat_it(case, owner, ingest, retrain):
    places = "Latvia Germany France Sweden Panama Bulgaria Romania Poland Finland Canada Russia Ukraine".split()
    text = "Selling offshore VPS in {} and {}, $20 a month.\nLocations: {}, {}, {}\nСерверы в {}"
    russian = "Нидерландах Германии России Молдове Латвии".split()
    # With half as many, the replayed corpus all but outweighs them, and chance decides whether they are learned.
    ingest(
        *(
            {"author": f"seller{n}", "thread_id": n, "text": text.format(*(places * 3)[n : n + 5], russian[n % 5])}
            for n in range(24)
        )
    )
    for post in case.posts.all():
        wrong = [Change(post, "body", one.start, one.end, "support") for one in post.spans.filter(label="location")]
        mark_reviewed(post, owner, correct(case, owner, wrong, "").edit.pk)
    done = retrain()
    assert done.comparisons["reviewed"]["overall"]["interval"][0] > 0
    assert (done.outcome, active_model(case)) == ("worse", shipped_model())
    assert any("“Location” falls" in reason for reason in done.reasons)
