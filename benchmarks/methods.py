"""Each paper's method, trained on the starter corpus alone and scored on real adverts, and whether Oonk's findings
hold there: `python -m benchmarks.methods FOLDER [ROW ...]`. Models already in the folder are not trained again."""

import json
import sys
import time
from pathlib import Path

from benchmarks.common import LANGUAGES, real_adverts, reference, run, scores_of
from extraction.extractor import load_extractor
from extraction.spans import Span
from extraction.training.corpus import read_corpus
from extraction.training.intervals import difference_interval
from extraction.training.scoring import score

_TRANSFER = "bilstm-crf+vectors"
TARGETS = {
    "baseline": 0.30,
    "maxent": 0.50,
    "crf": 0.62,
    "hybrid-crf": 0.68,
    "bilstm-crf": 0.55,
    _TRANSFER: 0.55,
    "bilstm-cnn-crf": 0.55,
    "ldn": 0.55,
    "elmo-bilstm-cnn": None,
    "bert-idcnn-crf": 0.72,
    "ensemble": "above each member",
}


def starter_file(folder: Path) -> Path:
    path = folder / "starter.jsonl"
    records = (
        {"id": post.id, "text": post.text, "spans": [span.as_json() for span in post.spans], **post.fields}
        for post in read_corpus(pattern="starter_*.txt")
    )
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def train(row: str, folder: Path) -> None:
    options: list[str | Path] = []
    if row == _TRANSFER:
        unlabelled = ["forums/en.csv", "forums/ru.csv", "adverts/unlabelled.jsonl"]
        done = run(
            "pretrain", "--data", *(reference(f"data/{name}") for name in unlabelled), "--out", folder / "vectors"
        )
        print(f"pretrain: {done.cpu_seconds:.0f} CPU s, {done.megabytes:.0f} MB")
        options = ["--vectors", folder / "vectors"]
    done = run("train", "--data", starter_file(folder), "--tagger", row.split("+")[0], "--out", folder / row, *options)
    print(f"{row}: trained in {done.cpu_seconds:.0f} CPU s, {done.megabytes:.0f} MB", flush=True)


def measure(row: str, folder: Path) -> list[list[Span]]:
    extractor, adverts = load_extractor(folder / row), real_adverts()
    extractor.read_raw(["VPS в Риге"])  # loads what a tagger imports only when first used
    started = time.process_time()
    found = extractor.read_raw([post.text for post in adverts["all"]])
    speed = sum(len(post.text) for post in adverts["all"]) / (time.process_time() - started)
    figures = {"all": score([post.spans for post in adverts["all"]], found)}
    figures |= {language: scores_of(extractor, adverts["all"], language) for language in LANGUAGES}
    shown = "  ".join(f"{part} {scores.micro.muc_f2:.3f}" for part, scores in figures.items())
    print(f"{row}: MUC F2 {shown}, target {TARGETS[row]}; {speed:,.0f} characters per CPU second", flush=True)
    return found


def findings(found: dict[str, list[list[Span]]]) -> None:
    posts = real_adverts()["all"]
    gold, sellers = [post.spans for post in posts], [post.fields["seller"] for post in posts]
    best = max(found.keys() - {"ensemble"}, key=lambda row: score(gold, found[row]).micro.muc_f2, default="")
    for better, worse in (("crf", "maxent"), ("hybrid-crf", "crf"), (_TRANSFER, "bilstm-crf"), ("ensemble", best)):
        if {better, worse} <= found.keys() and (
            gain := difference_interval(gold, found[better], found[worse], sellers)
        ):
            print(f"{better} over {worse}: 95% interval {gain[0]:+.3f} to {gain[1]:+.3f}")


if __name__ == "__main__":
    models, rows = Path(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__)), sys.argv[2:] or list(TARGETS)
    models.mkdir(exist_ok=True)
    predictions = {}
    for name in rows:
        if not (models / name).exists():
            train(name, models)
        predictions[name] = measure(name, models)
    findings(predictions)
