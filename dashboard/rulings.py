"""A person's rulings on accounts, each with the job that reads the posts of an account that has become a provider's."""

from django.contrib.auth.models import User

from dashboard.jobs.tasks import dispatch
from dashboard.linking.decisions import decide
from dashboard.models import Account, Job, Link
from dashboard.providers import record_verdict


def rule_on_account(account: Account, user: User, is_provider: bool | None, note: str) -> Job:
    record_verdict(account, user, is_provider, note)
    return _read_remaining_posts(account)


def rule_on_pair(one: Account, other: Account, user: User, status: Link.Status, note: str) -> Link:
    link = decide(one, other, user, status, note)
    if status == Link.Status.MERGED:
        _read_remaining_posts(one)
    return link


def _read_remaining_posts(account: Account) -> Job:
    job = Job.objects.create(case=account.case)
    dispatch(job.pk)
    return job
