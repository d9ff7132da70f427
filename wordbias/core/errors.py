"""The one kind of refusal, and the checks and tallies that lead to one or to a notice."""

from collections.abc import Collection, Iterable

from wordbias.core.wording import counted, listed


class InputError(ValueError):
    """WordBias refuses this input. The message gives the cause and what to do.

    `choices` holds the valid answers when the cause is an open choice, such as a member of a zip, and
    `option` names the argument that takes the answer.
    """

    def __init__(self, message: str, *, option: str | None = None, choices: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.option = option
        self.choices = list(choices)


def choose(value: object, choices: Collection[str], what: str, option: str | None = None) -> str:
    """The choice that `value` names, in any letter case."""
    wanted = str(value).strip()
    if wanted in choices:
        return wanted
    for choice in choices:
        if choice.casefold() == wanted.casefold():
            return choice
    raise InputError(
        f"There is no {what} called “{wanted[:80]}”. Choose from: {listed(choices, 30)}.",
        option=option,
        choices=choices,
    )


def choose_several(
    values: str | Iterable[object], choices: Collection[str], what: str, option: str | None = None
) -> list[str]:
    """One value or many, each of which may name several choices with commas between."""
    entries = [values] if isinstance(values, str) else map(str, values)
    named = [part for entry in entries for part in ([entry] if entry in choices else entry.split(","))]
    return [choose(name, choices, what, option) for name in named]


class Tally:
    """Counts the rows that share one problem, and keeps the first few as examples."""

    def __init__(self) -> None:
        self.count = 0
        self._examples: list[object] = []

    def add(self, example: object) -> None:
        self.count += 1
        if len(self._examples) < 5:
            self._examples.append(example)

    def notice(self, noun: str, outcome: str, plural: str | None = None) -> list[str]:
        """One sentence if anything was counted, else none."""
        if not self.count:
            return []
        return [f"{counted(self.count, noun, plural)} {outcome}: {listed(self._examples, total=self.count)}."]
