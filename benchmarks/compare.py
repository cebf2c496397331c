"""Time ctxlint beside agnix and skillsaw, in turns, on clones of the repositories given.

    python benchmarks/compare.py REPOSITORY... [--runs 9]

The peers are taken from PATH (`pip install agnix skillsaw`) and left out if they are not there. Run it
under `unshare -n`, so that none of the tools can use the network.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from timing import CTXLINT, Run, checked_run, git, machine

TOOLS = {
    "ctxlint, warm": CTXLINT,
    "ctxlint, cold": [*CTXLINT, "--no-cache"],
    "agnix": ["agnix", "."],
    # Without this flag, skillsaw runs code from the repository that it lints.
    "skillsaw": ["skillsaw", "lint", "--no-custom-rules", "."],
    "bare Python": [sys.executable, "-c", "pass"],
}
SMALL_FILE = "# Project\n\n- Run `make test` before a commit.\n- The entry point is `src/main.py`.\n"


def measure(folder: Path, tools: dict[str, list[str]], runs: int) -> dict[str, list[Run]]:
    results: dict[str, list[Run]] = {name: [] for name in tools}
    for turn in range(runs + 1):
        # A warm run follows a change, as a commit's does.
        (folder / f"added_{turn}.py").write_text("x = 1\n")
        git(folder, "add", f"added_{turn}.py", "--force")
        for name, command in tools.items():
            results[name].append(checked_run(command, folder, folder.parent / "cache"))
    return {name: found[1:] for name, found in results.items()}  # the first turn fills the caches


def small_repository(scratch: Path) -> Path:
    folder = scratch / "one small CLAUDE.md"
    (folder / "src").mkdir(parents=True)
    for name, text in {"CLAUDE.md": SMALL_FILE, "Makefile": "test:\n", "src/main.py": ""}.items():
        (folder / name).write_text(text)
    git(folder, "init", "--quiet")
    git(folder, "add", ".")
    return folder


def cell(runs: list[Run]) -> str:
    return (
        f"{statistics.median(run.seconds for run in runs):.3f} s, {max(run.megabytes for run in runs):.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    tools = {name: command for name, command in TOOLS.items() if shutil.which(command[0])}
    print(f"Median time and peak memory of {arguments.runs} runs; {machine()}.\n")
    print(f"| | {' | '.join(tools)} |\n|---|{'--:|' * len(tools)}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = [small_repository(scratch)]
        for repository in arguments.repositories:
            folders.append(scratch / repository.resolve().name)
            git(scratch, "clone", "--quiet", str(repository.resolve()), str(folders[-1]))
        for folder in folders:
            cells = map(cell, measure(folder, tools, arguments.runs).values())
            print(f"| {folder.name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
