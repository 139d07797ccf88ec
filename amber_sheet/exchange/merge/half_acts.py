"""Checks the outcome of a choice of changes, so that no merge leaves half of an act."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from dataclasses import dataclass

from amber_sheet.exchange.history.sides import Sides
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.problems import problems_of, unwaived


@dataclass(frozen=True)
class HalfActs:
    """Finds the problems that a choice of changes would leave, and that neither file has."""

    sides: Sides
    # The MC's file with the changes of these indexes.
    outcome: Callable[[Collection[int]], Campaign]
    # The changes that cannot be left out.
    binding: Collection[int]

    def problems(self, accepted: Collection[int]) -> list[str]:
        before, c = self.sides.whole, self.outcome(accepted)
        changed = [self.sides.character, *c.records.changed_since(before.records)]
        # A record's problems can depend on those that it names, and on those that name it.
        ids = [*changed, *(other.id for id in changed for other in before.records.referrers(id))]
        ids += [link for id in changed if (record := c.records.get(id)) for link in record.links()]
        return [
            f"{record.title}: {problem.message}"
            for record in filter(None, map(c.records.get, dict.fromkeys(ids)))
            for problem in unwaived(problems_of(c, record))
            if problem.code not in self._known_codes(record.id)
        ]

    def _known_codes(self, id: str) -> set[str]:
        here, there = (
            {problem.code for problem in problems_of(file, file.records[id])} if id in file.records else set()
            for file in (self.sides.whole, self.sides.theirs.file)
        )
        # The player's file gets this one by taking in the MC's new caveat, which settles nothing.
        return here | (there - {"unmet"})

    def culprits(self, accepted: Collection[int]) -> dict[int, str]:
        """Return as few accepted changes as must be left out, each with a problem that it would bring."""
        if not self.problems(accepted):
            return {}
        unavoidable = set(self.problems(self.binding))

        def problem_of(changes: Collection[int]) -> str:
            return next(
                (one for one in self.problems({*self.binding, *changes}) if one not in unavoidable), ""
            )

        kept, suspects = sorted(set(accepted) - set(self.binding)), []
        while problem_of(kept):
            # Halving finds a change that turns a sound list unsound, without trying each in turn.
            count = bisect_left(range(len(kept) + 1), True, key=lambda n: bool(problem_of(kept[:n])))
            suspects.append(kept.pop(count - 1))
        found = {}
        for suspect in suspects:
            if problem := problem_of([*kept, suspect]):
                found[suspect] = problem
            else:
                kept.append(suspect)
        return found
