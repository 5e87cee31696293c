"""Values that a person has marked as common. They stay searchable, and link nobody."""

from dashboard.models import Case, CommonMark


def common_values(case: Case) -> dict[str, CommonMark]:
    latest = {mark.value: mark for mark in case.common_marks.select_related("made_by").order_by("pk")}
    return {value: mark for value, mark in latest.items() if mark.is_common}
