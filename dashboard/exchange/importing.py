"""Records a file of labelled posts as one edit, and accounts for each of its records."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import Truncator

from dashboard.bulk import batches
from dashboard.correcting.corrections import Change, CorrectionRows, Saved, correct
from dashboard.exchange.matching import Match, find_posts
from dashboard.exchange.merging import Said, merge
from dashboard.lexicon.drafts import label_named
from dashboard.marks import Marked, Part, marked_posts
from dashboard.models import Case, Correction, Edit, Post
from extraction.amending import LEXICON_TAGGER, Mark
from extraction.decoding import storable
from extraction.errors import InputError
from extraction.training.formats.detect import read_entries
from extraction.training.formats.entry import Entry
from extraction.training.labelled import Labelled, checked


class Outcome(StrEnum):
    APPLIED = "applied"
    ALREADY_THERE = "already there"
    NO_SUCH_POST = "no such post"
    REFUSED = "refused"


@dataclass
class Record:
    entry: Entry
    # Such as "line 7".
    place: str
    outcome: Outcome = Outcome.NO_SUCH_POST
    reason: str = "No post or title in this case has these words."
    post: Post | None = None

    @property
    def excerpt(self) -> str:
        return Truncator(storable(self.entry.text[:200])).chars(80)

    def settle(self, outcome: Outcome, reason: str = "") -> None:
        reason = reason.removeprefix(self.entry.place).lstrip(": ")
        self.outcome, self.reason = outcome, reason[:1].upper() + reason[1:]


class Imported(NamedTuple):
    records: list[Record]
    saved: Saved | None

    @property
    def summary(self) -> str:
        counts = Counter(record.outcome for record in self.records)
        parts = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in Outcome)
        return f"{len(self.records):,} record{'s' * (len(self.records) != 1)}: {parts}"

    @property
    def left_out(self) -> list[Record]:
        return [record for record in self.records if record.reason]


def import_corrections(case: Case, user: User, path: Path, name: str, overrule: bool = False) -> Imported:
    """A file that cannot be read changes nothing. A record is applied whole or not at all."""
    records = _records(path, name)
    sound = []
    for record in records:
        try:
            sound.append((record, checked(record.entry)))
        except InputError as error:
            record.settle(Outcome.REFUSED, str(error))
    parts = [Part.TITLE if record.entry.metadata.get("part") == Part.TITLE else Part.BODY for record, _ in sound]
    matches = find_posts(case, [(labelled, part) for (_, labelled), part in zip(sound, parts, strict=True)])
    with transaction.atomic():
        case.lock()
        plan = _Plan(case, [match.post for match in matches if match], overrule)
        for (record, labelled), match in zip(sound, matches, strict=True):
            if match:
                record.post = match.post
                try:
                    record.settle(plan.add(labelled, record.entry.metadata.get("links"), match))
                except InputError as error:
                    record.settle(Outcome.REFUSED, str(error))
        if not plan.changes and not plan.completed:
            return Imported(records, None)
        return Imported(records, correct(case, user, plan.changes, f"Imported {name}", completed=plan.completed))


def _records(path: Path, name: str) -> list[Record]:
    try:
        records = [Record(entry, entry.place.removeprefix(f"{path}, ")) for entry in read_entries(path)]
    except InputError as error:
        raise InputError(f"{str(error).replace(str(path), name)} Nothing was imported.") from None
    if not records:
        raise InputError(f"{name} holds no posts that have been labelled.")
    return records


class _Plan:
    def __init__(self, case: Case, posts: list[Post], overrule: bool) -> None:
        self.changes: list[Change] = []
        self.completed: list[Post] = []
        self._overrule = overrule
        self._marked = {pk: one for batch in batches(posts, 2000) for pk, one in marked_posts(case, batch).items()}
        corrected = Correction.objects.filter(edit__case=case).values_list("label", flat=True)
        self._labels = sorted(corrected.union(case.terms.values_list("label", flat=True)))
        self._rows = CorrectionRows(Edit(case=case))
        # By digest, part and text: what this file has said so far, and what holds once that is recorded.
        self._in_file: dict[tuple[str, str, str], Said] = {}
        self._standing: dict[tuple[str, str, str], Said] = {}

    def add(self, labelled: Labelled, links: object, match: Match) -> Outcome:
        post, part, letters = match.post, match.part, match.letters
        marked, key = self._marked.get(post.pk, Marked()), (post.digest, part, letters.text)
        # Only a body can be fully reviewed.
        wanted = Said(self._marks(labelled, match), not labelled.partial and part == Part.BODY)
        link_marks = self._link_marks(links, post)
        if not (wanted.marks or wanted.complete or link_marks):
            why = "Its spans are a lexicon's, not a person's" if labelled.spans else "It says nothing of the post"
            raise InputError(f"{why}, so it holds no correction.")
        in_file = merge(letters, self._in_file.get(key, Said([])), wanted)
        if mark := in_file.contradiction:
            raise InputError(f"It contradicts an earlier record of the file at {_words(match, mark)}.")
        before = self._standing.get(key) or Said(marked.marks[part], part == Part.BODY and bool(marked.reviewed_in))
        merged = merge(letters, before, wanted)
        new_links = [mark for mark in link_marks if mark not in marked.marks[Part.LINK]]
        if not self._overrule:
            if mark := merged.contradiction:
                raise InputError(f"It contradicts a correction in this case at {_words(match, mark)}.")
            if any(marked.touches(Part.LINK, *mark[:2]) for mark in new_links):
                raise InputError("It contradicts a correction in this case at a link.")
        self._in_file[key], self._standing[key] = in_file.result, merged.result
        self.changes += [Change(post, part, *mark[:5]) for mark in merged.marks if merged.is_new]
        self.changes += [Change(post, Part.LINK, *mark[:5]) for mark in new_links]
        self.completed += [post] * (wanted.complete and not before.complete)
        return Outcome.APPLIED if merged.is_new or new_links else Outcome.ALREADY_THERE

    def _marks(self, labelled: Labelled, match: Match) -> list[Mark]:
        marks = [Mark(*place) for cleared in labelled.cleared if (place := match.place(*cleared))]
        for span in labelled.spans:
            if span.tagger == LEXICON_TAGGER and labelled.partial:
                continue
            if not (place := match.place(span.start, span.end)):
                raise InputError(f"The span {span.start}-{span.end} lies inside markup, and holds no words.")
            label = self._label(span.label)
            marks.append(
                self._checked(match.post, match.part, Mark(*place, label, span.value, span.details.get("stance", "")))
            )
        return marks

    def _label(self, written: str) -> str:
        """Another tool's "Location" is not made a second attribute beside ours."""
        if not written.isprintable():
            raise InputError(f"The label {written!r:.60} holds a line break or a control character.")
        return written if written in self._labels else label_named(written, self._labels) or written

    def _link_marks(self, links: object, post: Post) -> list[Mark]:
        targets, marks = dict(enumerate(link.target for link in post.links)), {}
        for link in links if isinstance(links, list) else filter(None, [links]):
            match link:
                case {"link": int(at), "label": str(label), "stance": str(stance), "target": target} if at in targets:
                    if target != targets[at]:
                        raise InputError(f"The post's link {at} leads elsewhere than the record says.")
                    marks[at] = self._checked(
                        post, Part.LINK, Mark(at, at + 1, label and self._label(label), "", stance)
                    )
                case _:
                    raise InputError(f"The post has no such link: {link!r:.100}")
        return list(marks.values())

    def _checked(self, post: Post, part: str, mark: Mark) -> Mark:
        """As `correct` will store it. That would refuse the whole file for one bad span."""
        return mark._replace(value=self._rows.of(Change(post, part, *mark[:5]), Marked()).value)


def _words(match: Match, mark: Mark) -> str:
    return f"“{match.letters.text[mark.start : mark.end][:60]}”"
