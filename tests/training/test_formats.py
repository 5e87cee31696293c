import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import InputError
from extraction.training.formats import records
from extraction.training.labelled import read_labelled

TEXT = "🔥🔥 VPS\r\nin Sofia now"
SOFIA = [(TEXT, [("Sofia", "city")])]
POINTS, UNITS = (11, 16), (13, 18)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")

    def read(content, name="data"):
        (folder / name).write_bytes((content if isinstance(content, str) else jsonl(content)).encode())
        return read_labelled(folder / name)

    return read


def jsonl(*objects):
    return "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in objects)


def shown(posts):
    return [(post.text, [(post.text[span.start : span.end], span.label) for span in post.spans]) for post in posts]


def ours(*spans, text=TEXT, **more):
    return {"text": text, "spans": [{"start": start, "end": end, "label": "city"} for start, end in spans], **more}


def region(bounds=POINTS, words="Sofia", label="city"):
    return {"start": bounds[0], "end": bounds[1], "text": words, "labels": [label]}


def annotation(*values, **more):
    return {"result": [{"type": "labels", "to_name": "text", "value": value} for value in values], **more}


def task(*annotations, **more):
    return {"id": 7, "data": {"text": TEXT}, "annotations": annotations, **more}


RIGHT, WRONG = region(), region(label="wrong")
BESIDE = [{"type": "relation", "labels": ["in"]}, {"value": {"start": 3, "end": 6, "choices": ["sure"]}}]
SAME_POST = {
    "ours": ours(POINTS),
    "ours as an array": json.dumps([ours(POINTS)], indent=1),
    "ours with a BOM": "\ufeff\n" + jsonl(ours(POINTS)),
    "ours through pandas": ours((11.0, 16.0), seller=float("nan")),
    "padded and repeated": ours((10, 17), POINTS, POINTS),
    "doccano": {"text": TEXT, "label": [[*UNITS, "city"]], "Comments": []},
    "doccano with data": {"data": TEXT, "label": [[*UNITS, "city"]]},
    "doccano with labels": {"text": TEXT, "labels": [[*UNITS, "city"]], "meta": {}},
    "doccano relations": {"text": TEXT, "entities": [{"start_offset": 13, "end_offset": 18, "label": "city"}]},
    "doccano from a script": {"text": TEXT, "label": [[*POINTS, "city"]]},
    "task": [task(annotation(RIGHT))],
    "one indented task": json.dumps(task(annotation(RIGHT)), indent=2),
    "task in UTF-16": [{"data": {"text": TEXT}, "completions": [annotation(region(UNITS))]}],
    "cancelled": [task(annotation(RIGHT), annotation(was_cancelled=True)), task(annotation(skipped=True))],
    "never annotated": [task(), task(predictions=[annotation(WRONG)]), task(annotation(RIGHT))],
    "latest": [task(annotation(RIGHT, updated_at="2024-02"), annotation(WRONG, updated_at="2024-01"))],
    "ground truth": [task(annotation(RIGHT, ground_truth=True), annotation(WRONG, updated_at="2024-01"))],
    "relations and choices": [task({"result": BESIDE + annotation(RIGHT)["result"]})],
    "another field": [task(annotation(RIGHT), data={"text": "a title that is longer than the post", "body": TEXT})],
    "minimal": [{"id": 1, "body": TEXT, "ner": [RIGHT], "mood": "good"}, {"id": 2, "body": "unseen"}],
    "minimal with several": [
        {"id": 1, "text": TEXT, "label": [WRONG], "annotation_id": 1, "updated_at": "2024-01"},
        {"id": 1, "text": TEXT, "label": [RIGHT], "annotation_id": 2, "updated_at": "2024-02"},
        {"id": 2, "text": "unseen", "annotation_id": None},
    ],
}


@pytest.mark.parametrize("content", SAME_POST.values(), ids=SAME_POST)
def test_every_json_shape_gives_the_same_post(read, content):
    assert shown(read(content)) == SOFIA


def test_an_empty_annotation_teaches_no_spans_in_the_field_that_others_label(read):
    empty = task(annotation(), data={"title": "a longer title", "body": "hello"})
    assert shown(read([empty, task(annotation(RIGHT), data={"body": TEXT})])) == [("hello", []), *SOFIA]


def test_label_studio_escapes_the_line_breaks_in_a_span(read):
    assert shown(read([task(annotation(region((3, 10), "VPS\\n\\nin")))])) == [(TEXT, [("VPS\r\nin", "city")])]


def test_doccano_label_numbers_become_names(read):
    content = {"text": "VPS", "annotations": [{"label": 4, "start_offset": 0, "end_offset": 3, "user": 1}]}
    assert shown(read(content)) == [("VPS", [("VPS", "4")])]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a\tB-x\nb\tI-x\nc\tB-x", [("a b c", [("a b", "x"), ("c", "x")])]),
        ("a NN I-x\nb NN B-x\nc NN I-y", [("a b c", [("a", "x"), ("b", "x"), ("c", "y")])]),
        ("a U-x\nb B-x\nc L-x\nd S-x", [("a b c d", [("a", "x"), ("b c", "x"), ("d", "x")])]),
        ("a CITY\nb CITY\nc O", [("a b c", [("a b", "CITY")])]),
        ("\ufeffa B-creative-work\r\n\r\n\t\r\nb O\r\n", [("a", [("a", "creative-work")]), ("b", [])]),
        ("# plan O\n# id = O\n# O\n#tag B-x\n# B-y", [("# #tag #", [("#tag", "x"), ("#", "y")])]),
        ("[ O\nb O", [("[ b", [])]),
        ("{\tB-x", [("{", [("{", "x")])]),
        ("New York\tB-big city", [("New York", [("New York", "big city")])]),
        ("1\ta\tO\n2\tb\tB-x", [("a b", [("b", "x")])]),
        ("北 B-GPE.NAM\n京 E-GPE.NAM\n  O\nV B-x\nP M-x\nS E-x", [("北京 VPS", [("北京", "GPE.NAM"), ("VPS", "x")])]),
        ("北京 B-x\n主机 O\nVPS O", [("北京主机 VPS", [("北京", "x")])]),
        ("-DOCSTART- -X- O\na -X- _ B-big city\n", [("a", [("a", "big city")])]),
    ],
)
def test_conll(read, content, expected):
    assert shown(read(content)) == expected


@pytest.mark.parametrize(
    "content",
    [
        ours(id=7, lang=" ru ", seller="s"),
        {"id": 7, "text": "a", "label": [], "lang": "ru", "seller": "s"},
        {"id": 7, "text": "a", "labels": [], "meta": {"lang": "ru", "seller": "s"}},
        [task(annotation(), data={"text": "a", "lang": "ru"}, meta={"seller": "s"})],
        "# id = 7\n# seller = s\n# lang = ru\na O",
        "-DOCSTART- O\n\n# lang = ru\n# seller = s\na O\n\n# id = 7\nb O",
    ],
)
def test_it_carries_metadata(read, content):
    post = read(content)[-1]
    assert (post.id, post.fields) == ("7", {"lang": "ru", "seller": "s"})


@pytest.mark.parametrize(
    ("content", "groups"),
    [
        ("-DOCSTART- O\n\n@ O\n\n@b O\n-DOCSTART- O\n@c O", [0, 0, 2, 3, 3, 5]),
        ("-DOCSTART- -X- O\n@ -X- _ O\n\n@b -X- _ O", [0, 1, 2, 3]),
        (jsonl(ours(text="@"), ours(text="@b", id=5)), [0, 1, 2, 3]),
        (jsonl(ours(text="@", seller="s")), [0, 0]),
    ],
)
def test_two_files_share_only_the_groups_that_they_name(read, content, groups):
    found = [post.example().group for name in "xy" for post in read(content.replace("@", name), name)]
    assert [found.index(group) for group in found] == groups


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (jsonl(ours(), ours((3, 6), (4, 9))), "line 2: the spans 3-6 .* overlap"),
        (ours((3, 99)), "line 1: the span 3-99 does not lie within"),
        (ours((6, 8)), "line 1: .* only whitespace"),
        (ours((3.5, 6)), "line 1: each span needs"),
        (ours((False, True)), "line 1: each span needs"),
        ([ours(), ours((-1, 2), id="b")], r"line 1, record 2 \(id 'b'\): the span"),
        (f"[\n{jsonl(ours())},\n{jsonl(ours((2, 1)))}]", "line 4, record 2: the span"),
        ("[\n" + jsonl(ours()), "line 3: .* cut short"),
        ('[{\n"text":\n?}]', "line 3, record 1 is not JSON"),
        (jsonl(ours()) + "{oops\n", "line 2 is not JSON"),
        pytest.param("[" * 50_000, "line 1, record 1 is nested too deeply", id="deep"),
        ([1], "line 1, record 1 is not a JSON object"),
        ({"text": "a"}, 'line 1 has no list of "spans"'),
        ({"text": "a", "label": ["positive"]}, "line 1: .* sequence-labelling"),
        ([task(annotation(region(words="Varna")))], r"\(id 7\): the text does not have 'Varna'"),
        ([task(annotation(RIGHT, WRONG))], "overlap"),
        ([task(annotation({"start": "/p[1]", "hypertextlabels": ["a"]}))], "HyperText"),
        ([task(3)], '"annotations" is not a list of objects'),
        (jsonl(task(annotation()), ours(POINTS)), "line 2 is not a Label Studio task"),
        ([task()], "holds no posts"),
        ("[]", "holds no posts"),
        ("", "holds no posts"),
        ("a O\nb X-city", "line 2: 'X-city' is not a CoNLL tag"),
        ("a B-x\n\nb city", "line 3: 'city' is not a CoNLL tag"),
        ("a O\nb", "line 2 is neither JSON nor"),
        ("in O\nNew York B-city", "line 2 has 3 columns"),
    ],
)
def test_errors_name_the_file_and_the_line(read, content, message):
    with pytest.raises(InputError, match=f"^[^\n]*data.*{message}[^\n]*$"):
        read(content)


def test_only_whole_file_json_has_a_size_limit(read, monkeypatch):
    monkeypatch.setattr(records, "LARGEST_JSON_BYTES", 10)
    assert read(ours())
    with pytest.raises(InputError, match="give JSONL"):
        read([ours()])


WORDS = st.lists(st.text("aOЯ#[{🔥-", min_size=1, max_size=3), min_size=1, max_size=3)
PHRASES = st.lists(st.tuples(WORDS, st.sampled_from(["", "x", "a-b.C"])), min_size=1, max_size=5)
QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def expected_post(phrases):
    text = " ".join(word for words, _ in phrases for word in words)
    return text, [(" ".join(words), label) for words, label in phrases if label]


@QUICK
@given(st.lists(PHRASES, min_size=1, max_size=3), st.sampled_from(["BIIB", "BIES", "BILU"]), st.sampled_from("\t "))
def test_conll_round_trip(read, sentences, scheme, gap):
    lines = []
    for phrases in sentences:
        for words, label in phrases:
            prefixes = scheme[3] if len(words) == 1 else scheme[0] + scheme[1] * (len(words) - 2) + scheme[2]
            tags = [f"{prefix}-{label}" if label else "O" for prefix in prefixes]
            lines += map(gap.join, zip(words, tags, strict=True))
        lines.append("")
    assert shown(read("\r\n".join(lines))) == list(map(expected_post, sentences))


@QUICK
@given(PHRASES)
def test_utf16_offsets_round_trip(read, phrases):
    text, expected = expected_post(phrases)
    spans, start = [], 0
    for words, label in phrases:
        end = start + len(" ".join(words).encode("utf-16-le")) // 2
        spans += [[start, end, label]] if label else []
        start = end + 1
    values = [region(span[:2], words, label) for span, (words, label) in zip(spans, expected, strict=True)]
    assert shown(read({"text": text, "label": spans})) == [(text, expected)]
    assert shown(read([task(annotation(*values), data={"text": text})])) == [(text, expected)]
