"""Tells the posts from the other objects. The objects of one kind are mapped together, as a table's rows are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice

from dashboard.readers.columns.choosing import choose
from dashboard.readers.columns.layout import Layout
from dashboard.readers.columns.names import OF_THREAD, WEAK, roles_of
from dashboard.readers.columns.posts import PostMaker
from dashboard.readers.records import Contents, Question, Rejected, Row, reject
from dashboard.readers.structured.documents import Document
from dashboard.readers.structured.nodes import KEY, Node, nodes_of
from dashboard.readers.structured.threads import PEOPLE, Surroundings, site_around
from dashboard.readers.structured.values import uncooked
from extraction.errors import InputError

_BATCH = 1000
_BATCH_CHARACTERS = 8_000_000
_MOST_KEYS = 300
_MOST_KINDS = 2000
# Lists of users and threads may come before the first post.
_POST_WITHIN = 500_000
# The list that an object stands in, its keys that are plainly named as a text, and whether it only encloses others.
_Kind = tuple[str, tuple[str, ...], bool]


def contents_of(documents: Iterable[Document | Rejected], description: str, chosen: Mapping[str, str]) -> Contents:
    reader = _Reader(chosen)
    batches = reader.batches(documents)
    early: list[Row | Rejected] = []
    for batch in islice(batches, _POST_WITHIN // _BATCH):
        early += batch
        if reader.first or len(early) > 10 * _BATCH:
            break
    if not reader.first:
        raise reader.fault or _no_posts(early, reader.keys, description.split()[0])
    maker, node = reader.first
    layout = maker.layout
    engine = "Reddit " if maker.is_reddit else "Discourse " if {"cooked", "post_number"} <= {*layout.names} else ""
    return Contents(
        engine + description + maker.remarks,
        chain(early, chain.from_iterable(batches)),
        site=maker.site or reader.site or site_around(node),
        columns=layout.names,
        mapping=layout.mapping,
        questions=reader.questions,
    )


class _Reader:
    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = chosen
        self.makers: dict[_Kind, PostMaker] = {}
        self.keys: dict[_Kind, set[str]] = {}
        self.surroundings = Surroundings()
        # The kind that most of the first posts are of, with one of them.
        self.first: tuple[PostMaker, Node] | None = None
        self.fault: InputError | None = None
        self.questions: list[Question] = []
        self.site = ""
        self.line = 0

    def batches(self, documents: Iterable[Document | Rejected]) -> Iterator[list[Row | Rejected]]:
        batch: list[Node | Rejected] = []
        characters = 0
        for document in documents:
            for node in [document] if isinstance(document, Rejected) else nodes_of(document.value, document.line):
                batch.append(node)
                characters += 0 if isinstance(node, Rejected) else sum(map(len, node.cells.values()))
                if len(batch) >= _BATCH or characters > _BATCH_CHARACTERS:
                    yield list(self._rows(batch))
                    batch, characters = [], 0
        yield list(self._rows(batch))

    def _rows(self, batch: list[Node | Rejected]) -> Iterator[Row | Rejected]:
        kinds: defaultdict[_Kind, list[Node]] = defaultdict(list)
        for node in batch:
            if isinstance(node, Node) and node.cells:
                text_keys = _text_keys(tuple(node.cells))
                kinds[node.within, text_keys, node.has_children and not text_keys].append(node)
        # Those with a plain name for their text first: beside them, the others need more to count as posts.
        for kind in sorted(kinds, key=lambda kind: not kind[1]):
            self._learn(kind, kinds[kind])
        makers: dict[Node, PostMaker] = {}
        beside = {within: maker for (within, *_), maker in self.makers.items()}
        for kind, nodes in kinds.items():
            if maker := self.makers.get(kind):
                makers |= dict.fromkeys(nodes, maker)
                continue
            for node in nodes:
                self.surroundings.remember(node)
                # A post that was only a picture may lack the key of its text.
                if kind[0] in beside and not node.has_children and (node.line or node.parent or len(kinds) > 1):
                    makers[node] = beside[kind[0]]
        if makers and not self.first:
            maker = Counter(makers.values()).most_common(1)[0][0]
            self.first = maker, next(node for node in makers if makers[node] is maker)
            self.site = next(filter(None, map(site_around, islice(makers, 50))), "")
        for node in batch:
            if isinstance(node, Rejected):
                yield node._replace(line=self._next_line(node.line))
            elif (maker := makers.get(node)) and not (node.parent and node.parent.is_listing):
                yield self._row(node, maker)

    def _row(self, node: Node, maker: PostMaker) -> Row | Rejected:
        cell, layout = node.cells.get, maker.layout
        cells = [cell(name, "") for name in layout.names]
        row = maker.row(self._next_line(node.line), cells, nested=bool(node.parent or node.has_children))
        if maker.is_cooked:
            row = row._replace(text=uncooked(row.text))
        node.is_post, node.is_listing = True, layout.is_listing
        if not layout.is_listing:
            row = self.surroundings.place(row, node, "author" in layout.positions)
        if not (row.text or row.author or row.date):
            return reject(row.line, "It has no text, author or date.", ", ".join(filter(None, node.cells.values())))
        return row

    def _next_line(self, line: int) -> int:
        """Its own line, unless that has several posts."""
        self.line = max(self.line + 1, line)
        return self.line

    def _learn(self, kind: _Kind, nodes: list[Node]) -> None:
        names = dict.fromkeys(chain.from_iterable(node.cells for node in nodes))
        known = self.keys.get(kind)
        if known is not None and not any(roles_of(name) for name in names.keys() - known):
            return
        if known is None and len(self.keys) >= _MOST_KINDS:
            raise InputError(f"The JSON has more than {_MOST_KINDS:,} kinds of object.")
        earlier = self.makers.get(kind)
        names = dict.fromkeys(earlier.layout.names if earlier else []) | names
        self.keys[kind] = (known or set()) | names.keys()
        columns = (
            sorted(names, key=lambda name: not roles_of(name))[:_MOST_KEYS] if len(names) > _MOST_KEYS else [*names]
        )
        if nodes[0].cells.get(KEY) == "0" and KEY in columns:  # row numbers are no ids
            columns.remove(KEY)
        sample = [[node.cells.get(name, "") for name in columns] for node in nodes]
        try:
            layout = choose(columns, sample, {**(earlier.layout.mapping if earlier else {}), **self.chosen})
        except InputError as error:
            # The choice is of the commonest kind's keys. A thread's first post may have others.
            self.fault = error
            if not (kind[1] and any(node.has_children for node in nodes)):
                return
            layout = choose(columns, sample, {})
        if earlier or self._is_of_posts(kind, layout, nodes):
            self.makers[kind] = PostMaker(layout)
            self.questions += [question for question in layout.questions if question not in self.questions]

    def _is_of_posts(self, kind: _Kind, layout: Layout, nodes: list[Node]) -> bool:
        if not layout.holds_posts:
            return False
        if layout.is_listing or "text" in layout.settled:
            return True
        roles, encloses = layout.positions.keys(), any(node.has_children for node in nodes)
        signed = "author" in roles and roles_of(layout.mapping["author"]).get("author", WEAK) < WEAK
        if kind[1]:
            # An API's answer has a "message" too, beside its list of posts.
            return bool(roles & {"author", "date", "thread_title"}) or not encloses
        if PEOPLE.search(kind[0].lower()):
            return False
        if layout.is_guessed:
            return not encloses and not self.makers and bool(roles & {"author", "date"})
        return signed or not (encloses or self.makers)


@lru_cache(maxsize=256)
def _text_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    # A thread's own text, such as "thread.body", counts too.
    return tuple(sorted(key for key in keys if roles_of(key).get("text", WEAK) % OF_THREAD < WEAK))


def _no_posts(early: list[Row | Rejected], keys: dict[_Kind, set[str]], format: str) -> InputError:
    if early and isinstance(early[0], Rejected):
        return InputError(f"The file holds no whole post. {early[0].reason}")
    names = ", ".join(name[:40] for name in sorted(set().union(*keys.values()))[:20])
    cause = f"none of its keys ({names}) holds the text of posts" if names else "it holds no objects"
    return InputError(f"This {format} is no forum export: {cause}.")
