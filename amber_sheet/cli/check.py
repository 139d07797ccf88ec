"""The `check` command, which lists a campaign's problems."""

import argparse
from collections.abc import Iterator

from amber_sheet.cli.output import plain
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.problems import all_problems, unwaived


def run(c: Campaign, args: argparse.Namespace) -> int:
    problems = list(problem_lines(c))
    print(*map(plain, problems or ["No problems."]), sep="\n")
    return 1 if problems else 0


def problem_lines(c: Campaign) -> Iterator[str]:
    for problem in unwaived(all_problems(c)):
        where = c.title if problem.record is None else f"{c.name_of(problem.record)} ({problem.record})"
        yield f"{where}: {problem.message}"
