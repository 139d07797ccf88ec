"""Typesets in a child process, so that the window stays responsive and uses little memory.

The window cancels the work by ending the process. The campaign, the task and the finished pages pass as files
in one folder. Progress and the result are lines of JSON on standard output.
"""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from amber_sheet.printing.order import Order
from amber_sheet.printing.progress import ProgressReport
from amber_sheet.program.garbage_collector import exempt_from_collection
from amber_sheet.rules.errors import RuleError
from amber_sheet.storage.disk import write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import load

CAMPAIGN, TASK = "campaign.amber", "task.json"
# A bundled program has no `python -m`; it is started again with this set to the folder.
FOLDER_VARIABLE = "AMBER_SHEET_TYPESETS_IN"


@dataclass(frozen=True)
class Task:
    order: Order
    # 0 for a PDF; otherwise pictures of the pages.
    ppi: int = 0
    preview: bool = False

    def as_json(self) -> str:
        return json.dumps(asdict(self))


def work(folder: Path) -> None:
    from amber_sheet.printing.typeset import typeset_pdf, typeset_pictures  # noqa: PLC0415

    def progress(step: ProgressReport) -> None:
        _print_json_line(step=step)

    task = json.loads((folder / TASK).read_text(encoding="utf-8"))
    try:
        with exempt_from_collection():
            c, order = load(folder / CAMPAIGN), Order(**task["order"])
        if task["ppi"]:
            printed = typeset_pictures(c, order, progress, ppi=task["ppi"], preview=task["preview"])
        else:
            printed = typeset_pdf(c, order, progress)
        for n, content in enumerate(printed.files):
            write_file(folder / str(n), content)
    except (FileError, RuleError) as error:
        _print_json_line(error=str(error))
    else:
        _print_json_line(files=len(printed.files), warnings=printed.warnings, partial=printed.partial)


def _print_json_line(**message: object) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    work(Path(sys.argv[1]))
