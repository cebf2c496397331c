"""Time ctxlint beside agnix and skillsaw, in turns, on clones of the repositories given.

    python benchmarks/compare.py REPOSITORY... [--rounds 3]

The peers are taken from PATH (`pip install agnix skillsaw`) and left out if they are not there. Run it
under `unshare -n`, so that none of the tools can use the network.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import uuid
from pathlib import Path

from timing import CTXLINT, Run, checked_run, git, machine

TOOLS = {
    "ctxlint, warm": CTXLINT,
    "ctxlint, edited": CTXLINT,
    "ctxlint, cold": [*CTXLINT, "--no-cache"],
    "agnix": ["agnix", "."],
    # Without this flag, skillsaw runs code from the repository that it lints.
    "skillsaw": ["skillsaw", "lint", "--no-custom-rules", "."],
    "bare Python": [sys.executable, "-c", "pass"],
}
RUNS_IN_A_ROW = 3
SMALL_FILE = "# Project\n\n- Run `make test` before a commit.\n- The entry point is `src/main.py`.\n"


def add_a_source_file(folder: Path) -> None:
    name = f"added_{uuid.uuid4().hex}.py"
    (folder / name).write_text("x = 1\n")
    git(folder, "add", "--force", name)


def edit_an_instruction_file(folder: Path) -> None:
    file = next(
        file for name in ("CLAUDE.md", "AGENTS.md", "**/SKILL.md") for file in sorted(folder.glob(name))
    )
    with file.open("a") as stream:
        stream.write(f"\nBuild {uuid.uuid4().hex[:8]}.\n")


def measure(folder: Path, tools: dict[str, list[str]], rounds: int) -> dict[str, list[Run]]:
    results: dict[str, list[Run]] = {name: [] for name in tools}
    for _ in range(rounds):
        for name, command in tools.items():
            runs = []
            for _ in range(1 + RUNS_IN_A_ROW):
                (edit_an_instruction_file if name == "ctxlint, edited" else add_a_source_file)(folder)
                runs.append(checked_run(command, folder, folder.parent / "cache"))
            # The first run fills caches. And a quick tool can take twice as long just after a heavy one.
            results[name] += runs[1:]
    return results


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
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    tools = {name: command for name, command in TOOLS.items() if shutil.which(command[0])}
    print(f"Median time and peak memory of {arguments.rounds * RUNS_IN_A_ROW} runs; {machine()}.\n")
    print(f"| | {' | '.join(tools)} |\n|---|{'--:|' * len(tools)}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = [small_repository(scratch)]
        for repository in arguments.repositories:
            folders.append(scratch / repository.resolve().name)
            git(scratch, "clone", "--quiet", str(repository.resolve()), str(folders[-1]))
        for folder in folders:
            cells = map(cell, measure(folder, tools, arguments.rounds).values())
            print(f"| {folder.name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
