"""What the commands share."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from dashboard.readers.dates import DAY_FIRST, MONTH_FIRST


class PlainCommand(BaseCommand):
    # The checks import every view, which would double a command's start-up time.
    requires_system_checks = []

    def print_json(self, record: Any, indent: int | None = None) -> None:
        self.stdout.write(json.dumps(record, ensure_ascii=False, indent=indent))

    def report(self, message: str) -> None:
        """Progress goes to stderr, so that stdout holds only the result."""
        self.stderr.write(message, style_func=str)


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", default="", help="such as cp1251, when it is not recognised")
    parser.add_argument("--date-order", default="", choices=[DAY_FIRST, MONTH_FIRST], help="for dates like 03/04/2019")


def add_training_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--vectors", type=Path, metavar="DIR", help="word vectors that `pretrain` made")
    add("--encoder", metavar="NAME", help="a pretrained transformer: its name on Hugging Face, or a folder")
    add("--dictionaries", type=Path, metavar="DIR", help="slang: a file LABEL.txt for each label, with a term a line")
    add("--recall-bias", type=float, metavar="X", help="more favours recall over precision; 0 is neutral")
    add("--epochs", type=int, metavar="N", help="passes over the data")
    add("--seed", type=int, default=0, metavar="N")
