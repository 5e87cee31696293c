"""A table's columns with their roles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dashboard.readers.columns.names import words_of
from dashboard.readers.columns.profile import Profile
from dashboard.readers.records import Question

UNNAMED = "Column "


@dataclass
class Layout:
    names: list[str]
    sample: Sequence[Sequence[str]]
    # By role, one of `names.ROLES`.
    positions: dict[str, int] = field(default_factory=dict)
    # The roles that a person has filled or left empty.
    settled: set[str] = field(default_factory=set)
    is_listing: bool = False
    facts: dict[int, str] = field(default_factory=dict)
    # Where each reply has its thread's first post beside it: the text of that.
    opener_text: int | None = None
    # Where threads and replies keep their texts in two columns: the other one.
    spare_text: int | None = None
    # Where only guests are named, as in phpBB's table of posts: the members' ids.
    spare_author: int | None = None
    is_guessed: bool = False
    questions: list[Question] = field(default_factory=list)
    _profiles: dict[int, Profile] = field(default_factory=dict)

    @property
    def holds_posts(self) -> bool:
        return "text" in self.positions or (self.is_listing and {"author", "thread_title"} <= self.positions.keys())

    @property
    def mapping(self) -> dict[str, str]:
        return {role: self.names[position] for role, position in self.positions.items()}

    def profile(self, position: int) -> Profile:
        if position not in self._profiles:
            self._profiles[position] = Profile(row[position] for row in self.sample)
        return self._profiles[position]

    def lacks(self, role: str) -> bool:
        return role not in self.positions and role not in self.settled

    def free(self) -> list[int]:
        taken = {*self.positions.values(), *self.facts}
        return [position for position in range(len(self.names)) if position not in taken]

    def family(self) -> str:
        """The first word of the text's name, such as "comment"."""
        return words_of(self.mapping.get("text", "")).partition(" ")[0]

    def ask(self, role: str, why: str) -> None:
        self.questions.append(Question("columns", f"{why} Choose the column of the {role.replace('_', ' ')}."))

    def listed(self) -> str:
        return ", ".join(name[:40] for name in self.names[:20]) + (", …" if len(self.names) > 20 else "")


def distinct_names(headers: Iterable[str]) -> list[str]:
    """A name for each column by which a person can choose it."""
    seen: dict[str, int] = {}
    names = []
    for number, header in enumerate(headers, 1):
        name = " ".join(header.lstrip("\ufeff").split())[:100] or f"{UNNAMED}{number}"
        seen[name] = seen.get(name, 0) + 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
