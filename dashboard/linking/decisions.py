"""What people decide: to merge two accounts, to reject a link, to call a value common, or to take any of it back."""

from django.contrib.auth.models import User
from django.db import transaction

from dashboard import audit
from dashboard.linking.clues import key_of_value
from dashboard.linking.groups import assign_providers, merged_groups
from dashboard.linking.suggestions import MOST_SHARERS, link_accounts, relink
from dashboard.models import Account, Case, Clue, CommonMark, Decision, Link
from dashboard.profiles import profile_accounts
from extraction.errors import InputError

Status = Link.Status
_LONGEST_VALUE = 500
_ACTIONS = {Status.MERGED: "merge", Status.REJECTED: "reject link"}
_UNDOINGS = {Status.MERGED: "undo merge", Status.REJECTED: "undo rejection"}


@transaction.atomic
def decide(one: Account, other: Account, user: User, status: Status, note: str = "") -> Link:
    """`SUGGESTED` undoes the standing decision. The accounts need not have been suggested."""
    if one == other or one.case_id != other.case_id:
        raise InputError("Choose two different accounts of one case.")
    case = one.case
    case.lock()
    first, second = sorted((one, other), key=lambda account: account.pk)
    link, _ = Link.objects.get_or_create(case=case, first=first, second=second)
    _check(case, link, status)
    was = Status(link.status)
    Decision.objects.create(link=link, status=status, note=note, made_by=user)
    link.status, link.note, link.decided_by = status.value, note, user
    link.save(update_fields=["status", "note", "decided_by"])
    action = _UNDOINGS[was] if status == Status.SUGGESTED else _ACTIONS[status]
    audit.record(case, user, action, link=link.pk, accounts=[first.pk, second.pk], names=[first.name, second.name])
    if Status.MERGED in (was, status):
        members = assign_providers(case, [first.pk, second.pk])
        profile_accounts(case, members)
        link_accounts(case, members)
    return link


@transaction.atomic
def mark_common(case: Case, user: User, value: str, is_common: bool, note: str = "") -> CommonMark:
    """The value is spelled as `spelling.markable` gives it."""
    if not value.partition(":")[2] or len(value) > _LONGEST_VALUE:
        raise InputError("That value cannot link accounts.")
    case.lock()
    mark = CommonMark.objects.create(case=case, value=value, is_common=is_common, note=note, made_by=user)
    audit.record(case, user, "mark common" if is_common else "unmark common", value=value)
    sharers = Clue.objects.filter(key=key_of_value(case.pk, value)).values_list("account", flat=True)
    # A larger group links nobody as it is.
    relink(case, sharers[: max(MOST_SHARERS.values())])
    return mark


def _check(case: Case, link: Link, status: Status) -> None:
    if status == Status.SUGGESTED:
        if link.status == Status.SUGGESTED:
            raise InputError("There is no decision to undo.")
        return
    if link.status != Status.SUGGESTED:
        raise InputError(f"These accounts are already {link.status}. Undo that first.")
    groups = merged_groups(case, [link.first_id, link.second_id])
    if status == Status.REJECTED and len(groups) == 1:
        raise InputError("Other merges make these accounts one person. Undo one of those first.")
    members = frozenset().union(*groups)
    rejected = case.links.filter(status=Status.REJECTED, first__in=members, second__in=members)
    if status == Status.MERGED and (clash := rejected.first()):
        raise InputError(
            f"That would join {clash.first.name} and {clash.second.name}, whose link was rejected. Undo that first."
        )
