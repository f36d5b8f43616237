"""Names and runs of numbers that raise a question. Alone, they settle only how a table lies."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

SAMPLES = "sample|site|plot|station|quadrat|transect|trap|locality|location|library|document|doc"
ELEMENTS = (
    "species|sp|taxon|taxa|taxonomy|otu|zotu|asv|feature|gene|genus|kmer|clone|clonotype|sequence"
    "|word|term|token|label|element|item"
)
IDENTIFIERS = "id|uid|index|idx|unnamed|zip|zipcode|postcode|sku"
MEASURES = (
    "year|yr|month|week|date|days|time|timestamp|latitude|longitude|lat|lon|lng|easting|northing"
    "|elevation|elev|altitude|depth|ph|temperature|temp|salinity|slope|area|length|weight|age"
    "|replicate|confidence|percent|pct|proportion"
)
TOTALS = r"(?:sub ?|grand ?)?totals?|sum|richness|shannon|simpson|evenness"
# These are too common inside the names of species to mean anything unless they stand alone.
ALONE = "x|y|day|long|alt|no|nr|row|key|code|rank|rep|block|group|all|mean|average"

COUNT = re.compile(
    r"(.* )?(counts?|cnt|freq|frequency|abundance|reads|occurrences|individuals|templates|umis?"
    r"|copies|clones)( .*)?|n|num|(number|no)( of .*)|number"
)
IDENTIFIER = re.compile(rf"(.* )?({IDENTIFIERS}|key|code|no|nr)|.+ number|unnamed \d+|row|rank")
INDEX = re.compile(r"(?i:unnamed:[ _]*[\d.]+|index|level_0)|X|\.{3}1")  # as pandas and R write it
SAMPLE, ELEMENT = (re.compile(rf"({w})s?( (id|name|code|no))?") for w in (SAMPLES, ELEMENTS))
LABELLING = re.compile(f"{SAMPLE.pattern}|{ELEMENT.pattern}|{IDENTIFIER.pattern}")
LABEL = re.compile(f"{LABELLING.pattern}|(.* )?name|category|value|x|v1")
NUMBERED_SAMPLE = re.compile(rf"({SAMPLES})( ?\d+| [a-z])|s ?\d+")
NUMBERED_ELEMENT = re.compile(rf"({ELEMENTS}) ?\d+|[dk] \w+ .*\bp .*")  # or a QIIME lineage
TAXONOMY = re.compile(r"taxon(omy)?|(.* )?lineage|kingdom|domain|phylum|class|order|family|genus")
DESCRIBING = f"{IDENTIFIERS}|{SAMPLES}|{MEASURES}"
NOT_COUNTS = re.compile(
    rf"\b({DESCRIBING}|{TOTALS})(?![a-z])|^({ALONE})$|. (code|coord|number|no)$"
)
# For the labels of rows, which are searched as they are written.
TOTAL = rf"(?i)(^|[^a-z])({TOTALS})([^a-z]|$)|^(all|mean|average|(no.?|number) of .*)\W*$"
DESCRIPTION = rf"(?i)^(\w+[ _.])?({DESCRIBING}|day)( ?[(\[].*|[ _.]\w\w?)?$"

YEARS = range(1800, 2101)
SHORTEST_RUN = 3  # two consecutive numbers are too often chance


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """In lower case, with single spaces between its words and without a unit in brackets.

    >>> plain("#OTU ID"), plain("decimalLatitude"), plain("Elevation (m)"), plain("pH")
    ('otu id', 'decimal latitude', 'elevation', 'ph')
    """
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|[(\[].*[)\]]$", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced)).casefold()


def like(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(plain(name)))


def same(cell: str, name: str) -> bool:
    """Whether a header's cell is the name that the user typed."""
    first, second = (re.sub(r"[#_ ]+", " ", each).strip().casefold() for each in (cell, name))
    return bool(cell) and first == second


def is_total(name: str) -> bool:
    return bool(re.search(TOTAL, name))


def mostly_like(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return 2 * sum(like(pattern, name) for name in names) > len(names)


def unlike_counts(names: Sequence[str]) -> list[bool]:
    """Which of a table's columns are named like something other than counts.

    A word that most of them share, or that numbers several, is how the table names its columns.

    >>> unlike_counts(["Day 1", "Site 1", "Site 2", "Depth (m)", "Long-eared owl"])
    [False, False, False, True, False]
    """
    found = [NOT_COUNTS.search(plain(name)) for name in names]
    uses = Counter(match[0] for match in found if match)

    def shared(match: re.Match[str]) -> bool:
        numbered = re.match(r" ?\d| [a-z]$", match.string[match.end() :])
        return uses[match[0]] > (1 if numbered else max(1, len(names) / 2))

    return [match is not None and not shared(match) for match in found]


def is_run(cells: Sequence[str]) -> bool:
    """Whether they are consecutive integers, as row numbers are."""
    numbers = integers(cells)
    steps = {second - first for first, second in itertools.pairwise(numbers)}
    return len(numbers) >= SHORTEST_RUN and steps == {1}


def are_years(cells: Sequence[str]) -> bool:
    """Or dates, written as 20240531."""
    numbers = integers(cells)
    return bool(numbers) and all(number in YEARS or number // 10**4 in YEARS for number in numbers)


def integers(cells: Sequence[str]) -> list[int]:
    """None of them unless all are. The cell of a row of totals may be empty."""
    digits = [cell.removesuffix(".0") for cell in cells if cell]
    return list(map(int, digits)) if all(c.isdecimal() and len(c) < 20 for c in digits) else []
