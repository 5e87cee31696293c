"""What the commands share."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from dashboard.readers.dates import ORDERS
from extraction.errors import InputError

CAPTURE_ADVICE = 'Dates such as "yesterday" stay unknown. Give the day on which the file was saved with --captured.'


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
    parser.add_argument("--date-order", default="", choices=ORDERS, help="for dates like 03/04/2019")


def add_import_options(parser: ArgumentParser) -> None:
    add_reading_options(parser)
    add = parser.add_argument
    add("--format", default="", metavar="NAME", help="such as csv, json, sql or page, when it is not recognised")
    add("--column", action="append", default=[], metavar="FIELD=NAME", help="such as text=Body; author= for none")
    add("--time-zone", default="", metavar="ZONE", help="of dates that name none, such as Europe/Moscow or UTC+3")
    add("--captured", default="", metavar="DATE", help='when it was saved, such as 2020-01-31; "yesterday" needs it')


def given_columns(pairs: list[str]) -> dict[str, str]:
    if odd := [pair for pair in pairs if "=" not in pair]:
        raise InputError(f"--column {odd[0]} is not written like --column text=Body.")
    return {field.strip(): name for field, _, name in (pair.partition("=") for pair in pairs)}


def add_training_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--vectors", type=Path, metavar="DIR", help="word vectors that `pretrain` made")
    add("--encoder", metavar="NAME", help="a pretrained transformer: its name on Hugging Face, or a folder")
    add("--dictionaries", type=Path, metavar="DIR", help="slang: a file LABEL.txt for each label, with a term a line")
    add("--recall-bias", type=float, metavar="X", help="more favours recall over precision; 0 is neutral")
    add("--epochs", type=int, metavar="N", help="passes over the data")
    add("--seed", type=int, default=0, metavar="N")
