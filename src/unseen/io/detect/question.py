"""Settle a sheet's layout, or turn the doubt about it into a short question."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from unseen.io.detect.layout import decided
from unseen.io.detect.parts import Layout, Undecided
from unseen.io.detect.sheet import Sheet
from unseen.io.hints import MOST_READINGS, Ambiguous, Hints, Options

Reading = tuple[Layout, Options]


def layout_of(sheet: Sheet, hints: Hints) -> Layout:
    """A question offers only readings that work, each with all the options that it needs."""
    try:
        return decided(sheet, hints)
    except Undecided as doubt:
        readings: dict[str, Options] = {}
        for layout, options in _readings(sheet, hints, doubt.choices):
            if str(layout) not in readings:
                readings[str(layout)] = _shortest(sheet, hints, layout, options)
            if len(readings) == MOST_READINGS:
                break
        error = Ambiguous(doubt.cause, readings) if readings else ValueError(doubt.cause)
        raise error from None


def _readings(sheet: Sheet, hints: Hints, choices: Sequence[Options]) -> Iterator[Reading]:
    """The likeliest reading of each choice, then the next of each, and so on."""
    completions = [_completions(sheet, hints, choice) for choice in choices]
    while completions:
        for each in list(completions):
            found = list(itertools.islice(each, 1))
            yield from found
            if not found:
                completions.remove(each)


def _completions(sheet: Sheet, hints: Hints, choice: Options) -> Iterator[Reading]:
    """The choice with whatever else it needs. There is none if it contradicts a given option."""
    given = {name for name in choice if name != "ignore" and getattr(hints, name)}
    if hints.is_incidence:  # whose kind of rows follows from the columns
        choice = {name: value for name, value in choice.items() if name != "kind"}
    added = {name: value for name, value in choice.items() if name not in given}
    chosen = _with(hints, added)
    if chosen == hints or _with(hints, choice) != chosen:
        return
    try:
        yield decided(sheet, chosen), added
    except Undecided as further:
        for layout, more in _readings(sheet, chosen, further.choices):
            yield layout, {**added, **more}
    except ValueError:
        return


def _shortest(sheet: Sheet, hints: Hints, layout: Layout, options: Options) -> Options:
    """The options without those that the rest imply."""
    for implied in ({"kind", "column", "labels"}, {"kind"}):
        fewer = {name: value for name, value in options.items() if name not in implied}
        try:
            found = decided(sheet, _with(hints, fewer)) if fewer and fewer != options else None
        except Undecided, ValueError:
            continue
        if found and str(found) == str(layout) and (sheet.complete or not found.if_repeated):
            return fewer
    return options


def _with(hints: Hints, options: Options) -> Hints:
    return replace(hints, **{**options, "ignore": hints.ignore + options.get("ignore", ())})
