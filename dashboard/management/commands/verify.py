from typing import Any

from dashboard.management.base import PlainCommand
from dashboard.safekeeping.verifying import CHECKS, chain_heads
from extraction.errors import InputError

_MOST_SHOWN = 100


class Command(PlainCommand):
    help = "Check the uploads, models, posts, spans, corrections and audit logs, and name what is wrong."

    def handle(self, **_: Any) -> None:
        total = 0
        for name, check in CHECKS.items():
            faults = 0
            for faults, fault in enumerate(check(), 1):
                if faults <= _MOST_SHOWN:
                    self.stdout.write(fault)
            self.stdout.write(f"{name}: {f'{faults:,} wrong' if faults else 'sound'}")
            total += faults
        for head in chain_heads():
            self.stdout.write(head)
        if total:
            raise InputError(f"Verification failed with {total:,} fault(s).")
