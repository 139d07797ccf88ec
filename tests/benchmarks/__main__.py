"""Prints each figure beside its baseline from the same run. Linux only.

python -m tests.benchmarks [start pages window records screen notes family files pdf book]
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median
from timeit import timeit

import amber_sheet as amber
from amber_sheet.program.bundled import resource
from tests.benchmarks.campaigns import generated
from tests.making import campaign

EXAMPLE = resource("example.amber")
THIRD_RELEASE, HERE = "39b8bcc", Path(__file__).parents[2]
SIZES = {"usual": (500, 5_000), "large": (5_000, 50_000)}
BARE_TYPST = """
import pydantic, typst
class Sheet(pydantic.BaseModel):
    name: str
Sheet(name="")
pages = b"#lorem(300)" + b"#pagebreak() #lorem(300)" * 7
typst.compile(pages, output="bare.pdf", font_paths=typst.Fonts(include_system_fonts=False))
"""


@cache
def file_of(size):
    amber.save(generated(*SIZES[size]), path := Path(os.environ["XDG_DATA_HOME"], f"{size}.amber"))
    return path


@cache
def released():
    tree = Path(os.environ["XDG_DATA_HOME"], "released")
    subprocess.run(["git", "archive", "-o", f"{tree}.zip", THIRD_RELEASE], cwd=HERE, check=True)
    shutil.unpack_archive(f"{tree}.zip", tree)
    compileall.compile_dir(tree / "amber_sheet", quiet=1)
    return tree


def probe(*arguments, tree=HERE):
    command = [sys.executable, Path(__file__).with_name("probes.py"), *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tree)}))


def against_release(runs, name, *first):
    """Both open the third release's example."""
    file = released() / "resources" / "example.amber"
    return medians(
        runs,
        *(
            lambda tree=tree: probe(name, *(get() for get in first), file, tree=tree)
            for tree in (HERE, released())
        ),
    )


def medians(runs, *measures):
    """Taken in turn, so that a busy moment falls on all alike."""
    results = zip(*([measure() for measure in measures] for _ in range(runs)), strict=True)
    return [{key: median(run[key] for run in runs) for key in runs[0]} for runs in results]


def row(what, figure, baseline, unit, most=None):
    verdict = (
        "" if most is None else f"at most {most:g}×: {'met' if figure <= most * baseline else 'NOT met'}"
    )
    print(
        f"| {what} | {figure:.1f} {unit} | {baseline:.1f} {unit} | {figure / baseline:.2f}× | {verdict} |",
        flush=True,
    )


def start():
    screen, opening, empty = medians(
        15,
        *(
            lambda how=how: probe("first_paint", time.time(), *how)
            for how in (("start", "early"), (EXAMPLE, "early"), ("empty",))
        ),
    )
    row("The start screen, against an empty window", screen["ms"], empty["ms"], "ms", 2)
    row("A window as a file is opened, against an empty window", opening["ms"], empty["ms"], "ms", 2)
    ours, theirs = against_release(11, "first_paint", time.time)
    row("The example's first paint, against release 3", ours["ms"], theirs["ms"], "ms", 1)
    row("Its memory, against release 3", ours["mib"], theirs["mib"], "MiB", 1)


def pages():
    ours, theirs = against_release(5, "first_openings")
    for name, figure in ours.items():
        row(f"First opening of {name}, against release 3", figure, theirs[name], "ms", 1)
    ours, theirs = against_release(5, "next_character")
    row("From one character to the next, against release 3", ours["ms"], theirs["ms"], "ms", 0.8)


def records():
    large, example = medians(
        3,
        lambda: probe("records_and_screen", file_of("large"), "o0.0"),
        lambda: probe("records_and_screen", EXAMPLE, "winterthorn"),
    )
    for name, most in (("roll", 1.5), ("add", 4), ("delete", 4)):
        row(f"{name.title()} in the example, against a click", example[name], example["click"], "ms", most)
    for name, figure in large.items():
        row(
            f"{name.capitalize()}: large against the example",
            figure,
            example[name],
            "KiB" if "KiB" in name else "ms",
        )


def screen():
    (frame,) = medians(3, lambda: probe("dice_frames", EXAMPLE))
    row("A frame of the dice at 3840×2160, against 1920×1080", frame["3840"], frame["1920"], "ms", 2)


def notes():
    long, short = medians(3, *(lambda size=size: probe("long_notes", size) for size in (8000, 800)))
    row("Opening a page of 8,000 paragraphs, against 800", long["open"], short["open"], "ms", 13)
    row("Pasting a list of 8,000 items, against 800", long["paste"], short["paste"], "ms", 13)


def family():
    def of(size):
        random = Random(1)
        pairs = [
            (kind, random.randrange(n // 3, n // 2 + 1), n)
            for n in range(2, size)
            for kind in ("parent", "parent", "spouse")[: 2 + (n % 4 == 0)]
        ]
        ties = {
            f"t{n}": {"kind": kind, "from": f"p{a}", "to": f"p{b}"} for n, (kind, a, b) in enumerate(pairs)
        }
        return campaign(version=3, characters={f"p{n}": {"npc": True} for n in range(size)}, ties=ties)

    large, usual = medians(
        5,
        *(
            lambda size=size: {"ms": 1000 * timeit(partial(amber.report, of(size)), number=1)}
            for size in (2000, 200)
        ),
    )
    row("The report of a family of 2,000, against 200", large["ms"], usual["ms"], "ms", 13)


def book():
    command = [sys.executable, "-m", "amber_sheet", "pdf", file_of("large"), "--mc", "-o", "book.pdf"]
    started, child = time.perf_counter(), subprocess.Popen(command, cwd=os.environ["XDG_DATA_HOME"])
    _, child.returncode, used = os.wait4(child.pid, 0)
    assert child.returncode == 0
    row(
        f"The large book's peak memory, in its {time.perf_counter() - started:.0f} s",
        used.ru_maxrss * 1024 / 1e6,
        1000,
        "MB",
        1,
    )


def window():
    large, example = medians(
        3,
        lambda: probe("window_work", file_of("large"), "o0.0"),
        lambda: probe("window_work", EXAMPLE, "winterthorn"),
    )
    for act in ("click", "keystroke", "roll", "undo"):
        row(
            f"{act.title()}, 95th percentile: large against the example",
            large[f"{act} p95"],
            example[f"{act} p95"],
            "ms",
            1.5,
        )
        row(f"{act.title()} on large, 95th percentile against a frame", large[f"{act} p95"], 16, "ms")
    row("A round of edits on large: after 1,000 edits against before", large["late"], large["early"], "ms")
    row(
        "Memory on large: after 1,000 edits against before",
        large["memory"] + large["grew"],
        large["memory"],
        "MiB",
    )
    row("Keystroke in a note of 2,000 words on large, 95th percentile", large["note p95"], 16, "ms", 1)
    row("Longest pause in typing through recovery writes on large, against a frame", large["pause"], 16, "ms")


def files():
    large, usual, bare = medians(
        9,
        *(lambda size=size: probe("file_work", EXAMPLE, file_of(size)) for size in ("large", "usual")),
        lambda: probe("bare_json", file_of("large")),
    )
    for work in ("open", "save", "report", "merge"):
        row(f"{work.title()}, time: large against usual", large[f"{work} ms"], usual[f"{work} ms"], "ms", 13)
        row(
            f"{work.title()}, peak memory: large against usual",
            large[f"{work} mib"],
            usual[f"{work} mib"],
            "MiB",
            13,
        )
    row("Open large, against a bare `json.loads`", large["open ms"], bare["ms"], "ms")


def pdf():
    """For one more row, have `makesheets` on PATH, and a character's file in MAKESHEETS_CHARACTER."""

    def timed(*command):
        def run():
            started = time.perf_counter()
            subprocess.run(command, cwd=os.environ["XDG_DATA_HOME"], check=True, capture_output=True)
            return {"ms": (time.perf_counter() - started) * 1000}

        return run

    sheets = [f"--sheet={who}" for who in ("maren", "corvin", "ysolde", "tavish")]
    ours, bare = medians(
        21,
        timed(sys.executable, "-m", "amber_sheet", "pdf", EXAMPLE, "-o", "ours.pdf", *sheets),
        timed(sys.executable, "-c", BARE_TYPST),
    )
    row(
        "Four playbooks, against one pydantic model and eight plain Typst pages",
        ours["ms"],
        bare["ms"],
        "ms",
        2.3,
    )
    if shutil.which("makesheets") and (character := os.environ.get("MAKESHEETS_CHARACTER")):
        (peer,) = medians(3, timed("makesheets", character))
        row("Four playbooks, against `makesheets`", ours["ms"], peer["ms"], "ms", 1 / 8)


if __name__ == "__main__":
    # As an installed program is, even where Python has been told to write no bytecode.
    compileall.compile_dir(Path(amber.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")}
        os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
        os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
        print("| What | Figure | Baseline | Ratio | Target |\n|---|---|---|---|---|")
        for part in (start, pages, window, records, screen, notes, family, files, pdf, book):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()
