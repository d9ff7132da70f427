"""Sort the values of a corpus's column into periods or categories."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import TypeAlias

from dateutil import parser

from wordbias.core.errors import InputError
from wordbias.core.wording import counted, listed
from wordbias.io.formats.detect import natural_order

Span: TypeAlias = tuple[date, date]
"""The earliest and latest day that a value can mean."""

_TIME_OF_DAY = re.compile(
    r"(?<=\d)(?:T|,? +)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?", re.I
)
_DATE_COLUMN = re.compile(r"year|date|time|decade", re.I)
_NUMERIC_DATE = re.compile(r"(\d{1,2})[./ -]+(\d{1,2})[./ -]+(\d{4})")


def without_time(value: str) -> str:
    """So that a million time stamps are a few thousand distinct values."""
    return _TIME_OF_DAY.sub("", value)


def _span(value: str, day_first: bool | None) -> Span | None:
    if match := _NUMERIC_DATE.fullmatch(value):
        first, second, year = map(int, match.groups())
        orders = {True: (second, first), False: (first, second)}
        days = []
        for order in orders if day_first is None else [day_first]:
            with suppress(ValueError):
                days.append(date(year, *orders[order]))
        return (min(days), max(days)) if days else None
    if re.fullmatch(r"[12]\d{3}[01]\d[0-3]\d", value):
        value = f"{value[:4]}-{value[4:6]}-{value[6:]}"
    value = re.sub(r"^(\d),?(\d{3})(?:[.,]0+)?$", r"\1\2", re.sub("[年月]", "-", value).rstrip("日-"))
    value = re.sub(r"^(\d\d)(\d\d)[-–/](1[3-9]|[2-9]\d)$", r"\1\2-\1\3", value)  # 1990-95
    years = [int(year) for year in re.findall(r"(?<!\d)[12]\d{3}(?!\d)", value)]
    if not years:
        return None
    if len(years) == 1 and not re.fullmatch(r"\d{4}'?s?", value):
        with suppress(ValueError, OverflowError):
            # Two different defaults show which parts the value leaves open.
            early, late = (
                parser.parse(value, default=datetime(years[0], *end), ignoretz=True) for end in ((1, 1), (12, 31))
            )
            if early.year == years[0]:
                return early.date(), late.date()
    decade = 9 if re.search(r"\d{3}0'?s\b", value) else 0
    return date(min(years), 1, 1), date(max(years) + decade, 12, 31)


def _only_date_words(value: str) -> bool:
    """March 2016 is a date, but Clinton 2016 is a category."""
    known = parser.parserinfo()
    return all(
        known.month(word)
        or known.weekday(word) is not None
        or known.jump(word)
        or word in ("s", "c", "ca", "circa", *"年月日")
        for word in re.findall(r"[^\W\d_]+", value.lower())
    )


def _day_first(values: Sequence[str]) -> bool | None:
    """Whether 01/02/2024 is in February, if other values in the column settle it."""
    numeric = [match for value in values if (match := _NUMERIC_DATE.fullmatch(value))]
    first, second = (any(int(match[at]) > 12 for match in numeric) for at in (1, 2))
    return None if first == second else first


def _label(start: date, end: date) -> str:
    """For the days from `start` up to, but not including, `end`."""
    last = end - timedelta(1)
    whole_months = start.day == end.day == 1
    form = "%Y" if whole_months and start.month == end.month == 1 else "%Y-%m" if whole_months else "%Y-%m-%d"
    ends = list(dict.fromkeys([start.strftime(form), last.strftime(form)]))
    return ("-" if form == "%Y" else "..").join(ends)


def _by_width(width: int | str, first: date, last: date) -> list[date]:
    match = re.fullmatch(r"(\d{1,4}) ?(y|years?|m|months?)?", str(width).strip().lower())
    if not match or not 0 < int(match[1]) <= 1000:
        raise InputError(f"The width of a period is a number of years, or of months as in 6m, not “{width}”.")
    months = int(match[1]) * (1 if (match[2] or "y")[0] == "m" else 12)
    start, end = ((12 * day.year + day.month - 1) // months for day in (first, last))
    return [date(step * months // 12, step * months % 12 + 1, 1) for step in range(start, end + 2)]


def _by_bounds(bounds: Sequence[int | str] | str) -> list[date]:
    given = bounds.split(",") if isinstance(bounds, str) else bounds
    spans = [_span(str(bound).strip(), None) for bound in given]
    days = [span[0] for span in spans if span]
    if len(days) < max(3, len(spans)) or days != sorted(set(days)) or any(_NUMERIC_DATE.match(str(b)) for b in given):
        raise InputError("Bounds are three or more rising years or YYYY-MM-DD dates, such as 1900,1950,2000.")
    return days


def as_label(category: str) -> str:
    """A period's name follows a slash in its model's."""
    return re.sub(r"[/\\\0-\x1f]", "-", category)[:80]


def _categories(values: Counter[str], column: str) -> dict[str, str]:
    """Values that differ only in letter case are one category, under the commonest spelling."""
    spellings = {value.casefold(): value for value, _ in reversed(values.most_common()) if value}
    owners: dict[str, str] = {}
    for value in spellings.values():
        if (other := owners.setdefault(as_label(value).casefold(), value)) != value:
            raise InputError(
                f"“{other[:200]}” and “{value[:200]}” in {column} would share the name “{as_label(value)}”, since a "
                "name has no slash and at most 80 characters. Rename one."
            )
    return {value: as_label(spellings[value.casefold()]) for value in values if value}


def assign(
    values: Counter[str], column: str, width: int | str | None, bounds: Sequence[int | str] | str | None
) -> tuple[dict[str, str], list[str], list[str]]:
    """Each value's period, the periods in order, and notices of the values that got none."""
    if width is not None and bounds is not None:
        raise InputError("Give either a width or bounds for the periods, not both.")
    left_out: dict[str, list[str]] = {f"with an empty {column}": [""] if "" in values else []}
    given = [value for value in values if value]
    day_first = _day_first(given)
    spans = {value: span for value in given if (span := _span(value, day_first))}
    dates = [value for value in spans if _DATE_COLUMN.search(column) or _only_date_words(value)]
    if width is None and bounds is None and 5 * len(dates) <= 4 * len(given):
        periods = _categories(values, column)
        order = sorted(set(periods.values()), key=natural_order)
    elif not spans:
        raise InputError(f"No value of {column} is a date with a four-digit year. It has: {listed(given, 5)}.")
    else:
        first, last = min(span[0] for span in spans.values()), max(span[1] for span in spans.values())
        if width is None and bounds is None:
            years = {span[0].year for span in spans.values()}
            width = next((w for w in (1, 2, 5, 10, 20, 25, 50) if len({year // w for year in years}) <= 12), 100)
        edges = _by_width(width, first, last) if width is not None else _by_bounds(bounds or [])
        periods = {}
        left_out["with no readable date (years need four digits)"] = [value for value in given if value not in spans]
        for value, span in spans.items():
            early, late = (bisect_right(edges, day) for day in span)
            if early != late:
                left_out.setdefault("with an ambiguous date, which could be in either of two periods", []).append(value)
            elif 0 < early < len(edges):
                periods[value] = _label(edges[early - 1], edges[early])
            else:
                left_out.setdefault("outside the bounds (the last bound is not included)", []).append(value)
        order = sorted(set(periods.values()))
    notices = [
        f"{counted(sum(values[value] for value in these), 'document')} left out {why}"
        + (f": {listed(these, 5)}." if these[0] else ".")
        for why, these in left_out.items()
        if these
    ]
    return periods, order, notices


def is_timeline(labels: Iterable[str]) -> bool:
    """Periods are named by numbers. Categories, such as parties, have no order to draw a line through."""
    return all(label[:1].isdigit() for label in labels)


def years_of(label: str, decades: bool = False) -> range | None:
    """The years that a period's label covers. With `decades`, "1900" means the 1900s, as in HistWords."""
    match = re.fullmatch(r"([12]\d{3})(s)?(?:[-–_]([12]\d{3}))?", label)
    if not match:
        return None
    return range(int(match[1]), int(match[3] or int(match[1]) + (9 if match[2] or decades else 0)) + 1)
