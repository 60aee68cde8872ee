"""Removes each rule that can withhold a sample, put it in review or stop a signature, to see that a test fails.

    python -m build_scripts.remove_guards [--list] [--tests PATH] [PATH ...]

The rules are found by reading the source: findings that are not plain notes, control verdicts other than passed, the
refusals and obstacles on the way to a signature, and the predicates that their conditions call. Each is disarmed, and
each cause that can fire it alone is dropped. A mutant is applied on import, so no file changes. It is tried against the
tests that fire its rule, which one instrumented run finds. What a test does in a child process is not seen.

The exit status is 1 unless every mutant is killed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, NamedTuple

from build_scripts.guards import trial
from build_scripts.guards.mutant import Mutant
from build_scripts.guards.rules import SIGNING_FILES, find_mutants
from build_scripts.guards.source import Source

ROOT = Path(__file__).resolve().parents[1]
SLOW_SECONDS = 5  # a guard deserves a quick test of its own, so slower ones are a last resort
FIRST_ROUND = 4  # the quickest few tests kill most mutants, and spare collecting the files of the rest
LONGEST_TRIAL_SECONDS = 600  # a mutant may loop for ever
LONGEST_QUOTE = 160

Outcome = Literal["killed", "survived", "never fired", "not judged"]


class RecordedTest(NamedTuple):
    name: str
    seconds: float
    fixture_seconds: float
    sightings: list[list]  # pairs of a place and its truth there

    def fires(self, mutant: Mutant) -> bool:
        truths = [True, False] if mutant.fires_when is None else [mutant.fires_when]
        return any([mutant.place, truth] in self.sightings for truth in truths)

    @property
    def is_quick(self) -> bool:
        return self.seconds < SLOW_SECONDS and not self.name.startswith(trial.WINDOW_TESTS)


def environment(root: Path, **variables: str) -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(root), str(ROOT)]), **variables}


def record_tests(root: Path, mutants: list[Mutant], test_paths: list[str], jobs: int) -> list[RecordedTest]:
    """The tests that pass, the quickest first."""
    command = [sys.executable, "-m", "pytest", "--quiet", "--tb=line", "-p", "build_scripts.guards.recording"]
    if jobs > 1:
        command += [f"--numprocesses={jobs}", "--dist=loadfile"]
    tests = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mutants.json").write_text(json.dumps(mutants), encoding="utf-8")
        run = subprocess.run([*command, *test_paths], cwd=root, env=environment(root, GUARDS_FOLDER=folder))
        for records in Path(folder).glob("*.jsonl"):
            tests += [RecordedTest(**json.loads(line)) for line in records.read_bytes().splitlines()]
    if run.returncode != 0:
        print("Not every test passes as the code stands. Only those that do are used.", flush=True)
    return sorted(tests, key=lambda test: test.seconds + test.fixture_seconds)


def judge(root: Path, mutant: Mutant, tests: list[RecordedTest]) -> Outcome:
    firing = [test for test in tests if test.fires(mutant)]
    if not firing:
        return "never fired"
    chosen = [test for test in firing if test.is_quick] or firing
    outcome = run_trial(root, mutant, chosen[:FIRST_ROUND])
    if outcome == "survived" and len(chosen) > FIRST_ROUND:
        return run_trial(root, mutant, chosen[FIRST_ROUND:])
    return outcome


def run_trial(root: Path, mutant: Mutant, tests: list[RecordedTest]) -> Outcome:
    try:
        status = subprocess.run(
            [sys.executable, "-m", trial.__name__],
            input=json.dumps([mutant, [test.name for test in tests]]).encode(),
            cwd=root,
            env=environment(root, OPENBLAS_NUM_THREADS="1"),
            capture_output=True,
            timeout=LONGEST_TRIAL_SECONDS,
        ).returncode
    except subprocess.TimeoutExpired:
        return "not judged"
    if status == trial.KILLED:
        return "killed"
    return "survived" if status == trial.SURVIVED else "not judged"


def describe(mutant: Mutant, root: Path) -> str:
    line = (root / mutant.file).read_text(encoding="utf-8").splitlines()[mutant.line - 1].strip()
    return f"{mutant.file}:{mutant.line}: {line}\n    {mutant.original[:LONGEST_QUOTE]}: {mutant.change}"


def chosen_mutants(root: Path, paths: list[str]) -> list[Mutant]:
    for file in SIGNING_FILES:
        if root == ROOT and not (root / file).exists():
            sys.exit(f"{file} has moved. Mend SIGNING_FILES, or its rules would go unchecked.")
    mutants = find_mutants(Source(root))
    if paths:
        places = [(root / path).resolve() for path in paths]
        mutants = [mutant for mutant in mutants if any((root / mutant.file).is_relative_to(place) for place in places)]
    if not mutants:
        sys.exit("No rule was found there.")
    return mutants


def judge_all(root: Path, mutants: list[Mutant], tests: list[RecordedTest], jobs: int) -> Counter[Outcome]:
    """Prints each mutant that is not killed."""
    counts: Counter[Outcome] = Counter()
    with ThreadPoolExecutor(jobs) as pool:
        outcomes = pool.map(lambda mutant: judge(root, mutant, tests), mutants)
        for mutant, outcome in zip(mutants, outcomes, strict=True):
            counts[outcome] += 1
            if outcome != "killed":
                print(f"{outcome.upper()}  {describe(mutant, root)}", flush=True)
    return counts


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="only the rules in these files or folders")
    parser.add_argument("--tests", action="append", default=[], metavar="PATH", help="only these tests; may repeat")
    parser.add_argument("--list", action="store_true", help="list the mutants, and run nothing")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="processes at once")
    parser.add_argument("--root", type=Path, default=ROOT, help="the project, from which every PATH counts")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    root = arguments.root.resolve()
    mutants = chosen_mutants(root, arguments.paths)
    if arguments.list:
        for mutant in mutants:
            print(describe(mutant, root))
        print(f"{len(mutants)} mutants.")
        return 0
    tests = record_tests(root, mutants, arguments.tests, arguments.jobs)
    counts = judge_all(root, mutants, tests, arguments.jobs)
    print(
        f"{len(mutants)} mutants: {counts['killed']} killed, {counts['survived']} survived, "
        f"{counts['never fired']} never fired by a test, {counts['not judged']} not judged (no import, or no end)."
    )
    return 0 if counts["killed"] == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())
