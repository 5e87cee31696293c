from dashboard.jobs.stage import Stage
from dashboard.jobs.turns import in_turns
from dashboard.linking.suggestions import ACCOUNTS_AT_ONCE, link_accounts

LINKING = Stage(
    "Linking accounts",
    0.02,
    ACCOUNTS_AT_ONCE,
    lambda job: job.case.accounts.filter(needs_links=True),
    in_turns(link_accounts),
    order=("seller_score", "pk"),  # a seller's links are judged again for each later chunk that comes near them
)
