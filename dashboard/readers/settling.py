"""What can be decided only once all the members of an upload have been read."""

from dataclasses import dataclass, field

from dashboard.readers.dates import DateOrder
from dashboard.readers.files import Options
from dashboard.readers.members import READ, Member
from dashboard.readers.opening import Recall
from dashboard.readers.records import Question


@dataclass
class Alike:
    """Members of one site and kind, such as a forum's pages. They settle their dates together."""

    order: DateOrder = field(default_factory=DateOrder)
    members: list[Member] = field(default_factory=list)

    def settle_dates(self, options: Options, recall: Recall, may_ask: bool, upload_name: str) -> None:
        if not (read := [member for member in self.members if member.outcome == READ]):
            return
        remembered = recall(read[0].source)
        habit = next(filter(None, (member.date_order for member in read)), "")
        order, question = self.order.settle(remembered.date_order or habit)
        if question and may_ask and not options.date_order:
            where = f"{read[0].name}: " if len(read) == 1 and read[0].name != upload_name else ""
            read[0].questions.append(Question(question.option, where + question.why))
        stated = next(filter(None, (member.time_zone for member in read)), "")
        for member in read:
            # Empty when the head of a large file leaves it open.
            member.date_order = options.date_order or (order if may_ask or not question else "")
            member.time_zone = options.time_zone or member.time_zone or stated or remembered.time_zone
            member.captured = options.captured or member.captured


def set_aside_strays(members: list[Member], options: Options) -> None:
    """A stray text file, which might be a table, must not hold up the export beside it."""
    read = [member for member in members if member.outcome == READ]
    for member in read:
        member.questions = [one for one in member.questions if not getattr(options, one.option, None)]
    unsure = [member for member in read if any(one.option in ("columns", "format") for one in member.questions)]
    if len(unsure) < len(read):
        for member in unsure:
            member.fail(f"{member.questions[0].why} Import it on its own.")
