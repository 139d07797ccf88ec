"""Prints each figure beside its baseline from the same run. Linux only.

python -m tests.benchmarks [start] [window] [files] [pdf]
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import median

import amber_sheet as amber
from amber_sheet.bundled import resource
from tests.benchmarks.campaigns import generated

EXAMPLE = resource("example.amber")
SIZES = {"usual": (500, 5_000), "large": (5_000, 50_000)}
BARE_TYPST = (
    "import typst; typst.compile(b'#lorem(300)' + b'#pagebreak() #lorem(300)' * 3, output='bare.pdf')"
)


@cache
def file_of(size):
    amber.save(generated(*SIZES[size]), path := Path(os.environ["XDG_DATA_HOME"], f"{size}.amber"))
    return path


def probe(*arguments):
    return json.loads(
        subprocess.check_output([sys.executable, "-m", "tests.benchmarks.probes", *map(str, arguments)])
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
    ours, empty = medians(
        21, *(lambda which=which: probe("first_paint", time.time(), which) for which in ("ours", "empty"))
    )
    row("Start to the example's first paint, against an empty window", ours["ms"], empty["ms"], "ms", 3)
    row("Memory with the example open, against an empty window", ours["mib"], empty["mib"], "MiB", 2)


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
        row(f"{act.title()} on large, worst case against a frame", large[f"{act} worst"], 16, "ms")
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
    for work in ("open", "save", "report"):
        row(f"{work.title()}, time: large against usual", large[f"{work} ms"], usual[f"{work} ms"], "ms", 12)
        row(
            f"{work.title()}, peak memory: large against usual",
            large[f"{work} mib"],
            usual[f"{work} mib"],
            "MiB",
            12,
        )
    row("Open large, against a bare `json.loads`", large["open ms"], bare["ms"], "ms", 4)


def pdf():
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
    row("`pdf` of four pages, against bare Typst", ours["ms"], bare["ms"], "ms", 2.5)
    if shutil.which("makesheets") and (character := os.environ.get("MAKESHEETS_CHARACTER")):
        (peer,) = medians(3, timed("makesheets", character))
        row("`pdf` of four pages, against `makesheets`", ours["ms"], peer["ms"], "ms", 1 / 8)


if __name__ == "__main__":
    # As an installed program is, even where Python has been told to write no bytecode.
    compileall.compile_dir(Path(amber.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")}
        os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
        os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
        print("| What | Figure | Baseline | Ratio | Target |\n|---|---|---|---|---|")
        for part in (start, window, files, pdf):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()
