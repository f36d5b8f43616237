"""What a single cell can mean."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from unseen.checks import MAX_DRAWS

# A number with a thousands separator, such as 1,200 or 1.200,5. A bare 1.200 does not match.
GROUPED = re.compile(
    r"(?!\d+\.\d+$)[1-9]\d{0,2}(?=(?P<mark>[,.'’\s]))((?P=mark)\d{3})+((?!(?P=mark))[.,]\d*)?"
)
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?%?")
TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # the mark could set off thousands or decimals
# A column is numeric if this share of its values are numbers. The rest are reported as mistakes.
NUMERIC = 2 / 3
# What R, pandas, Excel and databases write for no value. All but the last can also be labels.
MISSING = ("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "null", "NULL", "None", "\\N")
PRESENT = ("x", "+", "p", "present", "y", "yes", "true")  # but not counted, as X is in eBird


def text_of(value: Any) -> str:
    """A typed cell as a label."""
    if value is None or value != value:
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def is_number(cell: str) -> bool:
    return cell.isdecimal() or bool(NUMBER.fullmatch(cell) or GROUPED.fullmatch(cell))


def is_mark(cell: str) -> bool:
    """Whether the cell stands for a missing number, as NA or a dash does."""
    return cell in MISSING or not cell.strip("-–.?")


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_mark(cell)


def share_of_numbers(cells: Sequence[str]) -> float:
    """The share of a column's values that are numbers.

    It is 1 for an empty column, which may yet be counts, and 0 if there is a code such as 007.
    """
    numbers = [cell for cell in cells if is_number(cell)]
    if any(cell[0] == "0" and cell.isdecimal() and cell.strip("0") for cell in numbers):
        return 0.0
    words = sum(map(is_word, cells)) if len(numbers) < len(cells) else 0
    return len(numbers) / (len(numbers) + words) if words else 1.0


def is_presence(cell: Any) -> bool:
    """Whether a cell that is not a count still says that the element was there, as a cover does."""
    text = text_of(cell).strip().casefold()
    return text in PRESENT or (
        is_number(text) and text[0] not in "-−" and bool(re.search("[1-9]", text))
    )


@lru_cache(maxsize=1 << 16, typed=True)
def count_in(cell: Any, clear: str = ",") -> int:
    """The count that a cell holds, as text or as a number. An empty cell holds 0.

    `clear` has "," if 1,200 is known to be over a thousand, and "." if 5.000 is known to be 5.

    >>> [count_in(cell) for cell in (" 12 ", "12.0", "1.2e1", "1,200", "", Decimal("5.000"))]
    [12, 12, 12, 1200, 0, 5]
    """
    text = text_of(cell).strip()
    if not text:
        return 0
    if not is_number(text):
        if text.casefold() in PRESENT:
            raise ValueError(
                f"{text!r} is not a count; if it marks a presence, read the file as a survey "
                "with --sampling-units or --kind incidence"
            )
        advice = "leave it empty or write 0" if is_word(text) else "give --missing skip"
        raise ValueError(f"{text[:40]!r} is not a count; {advice} if it means none")
    plain = text.replace(",", ".")
    if isinstance(cell, str) and (mark := TWO_WAYS.fullmatch(text)) and mark[1] not in clear:
        raise ValueError(
            f"{text!r} could be {float(plain):g} or {text.replace(mark[1], '')}; "
            "counts must be whole numbers, written without a mark for thousands"
        )
    if grouped := GROUPED.fullmatch(text):
        plain = text.replace(grouped["mark"], "").replace(",", ".")
    number = Decimal(plain.replace("−", "-").rstrip("%"))
    if number < 0:
        raise ValueError(f"{text[:40]} is negative, so it is not a count")
    if number > MAX_DRAWS:
        raise ValueError(f"{text[:40]} is past the limit of {MAX_DRAWS:.0e} for a count")
    if number % 1 or text.endswith("%"):
        raise ValueError(f"{text[:40]} is not a whole number: counts are needed, not proportions")
    return int(number)
