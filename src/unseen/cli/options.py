"""Options that several commands share."""

import re
from decimal import Decimal, InvalidOperation
from typing import Any

import click

from unseen.fingerprint import MAX_DRAWS
from unseen.summary import UNITS


class Size(click.ParamType):
    """A positive whole number, which may be written 1e6 or 1,000,000."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            number = Decimal(re.sub(r"(?<=\d),(?=\d{3}\b)", "", str(value)))
            if 1 <= number <= MAX_DRAWS and number % 1 == 0:
                return int(number)
        except InvalidOperation:
            pass
        self.fail(f"{value!r} is not a whole number from 1 to {MAX_DRAWS:.0e}", param, ctx)


def choice(*names: str) -> click.Choice:
    return click.Choice(names, case_sensitive=False)


form = click.option(
    "--format", "form", type=choice("table", "csv", "json"), default="table", show_default=True
)
unit = click.option(
    "--unit", type=choice(*UNITS), default="bits", show_default=True, help="Of entropy."
)
seed = click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    show_default=True,
    help="For methods that use chance.",
)
confidence = click.option(
    "--confidence",
    type=click.FloatRange(0, 1, max_open=True),
    default=0.95,
    show_default=True,
    callback=lambda context, option, level: level or None,
    help="The level of the intervals; 0 for none.",
)
