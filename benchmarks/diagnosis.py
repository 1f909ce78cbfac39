"""How many causes the verdicts name, on answers that were written without sight of the checks.

It counts the causes; whether each is the true one is read from the listing that --list prints.

python -m benchmarks.diagnosis [--list] [FILE.toml ...]
"""

import linecache
import re
import tomllib
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from time import perf_counter
from types import SimpleNamespace

import click

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.verdict import Status, Verdict
from course_utils.language import translate
from course_utils.publish.source import read_cells

CORPUS_PATHS = sorted(Path(__file__).with_name("blind_answers").glob("*.toml"))


def create_namespace(set_name: str, student: str) -> dict:
    """Return the variables of a student's notebook before any answer is given."""
    exercises = load_exercises(set_name)
    hw = SimpleNamespace(given=lambda name: exercises[name].given(student))
    namespace = {"__name__": "__main__", "hw": hw}
    for cell in read_cells(NOTEBOOKS_DIRECTORY / "source" / "homework" / f"{set_name}.md"):
        is_visible_code = cell.cell_type == "code" and not cell.metadata.get("tags")
        if is_visible_code and not re.search(r"SOLUTION|hw\.(?!given)", cell.source):
            with redirect_stdout(None):
                exec(re.sub(r"(?m)^hw = .*", "", cell.source), namespace)
    return namespace


def check_answer(answer: dict, student: str, index: int) -> tuple[Verdict, float]:
    """Run an answer's cell, and return its verdict with the seconds that the check took."""
    set_name, name = answer["exercise"].split(".")
    namespace, source, file_name = (
        create_namespace(set_name, student),
        answer["source"],
        f"<{index}>",
    )
    linecache.cache[file_name] = (len(source), None, source.splitlines(keepends=True), file_name)
    with redirect_stdout(None):
        exec(compile(source, file_name, "exec"), namespace)
    start = perf_counter()
    verdict = load_exercises(set_name)[name].check(namespace.get(name), student)
    return verdict, perf_counter() - start


def describe_verdict(verdict: Verdict) -> str:
    keys = [key for key in (verdict.message, *verdict.additional_messages) if key]
    lines = [f"{key}: {translate(key, 'sr', **verdict.message_values)}" for key in keys]
    lines += [f"{key}: {code[:200]}" for key, code in verdict.code_snippets.items()]
    return "\n".join([verdict.status.name, *lines])


def report_corpus(path: Path, should_list: bool) -> None:
    corpus = tomllib.loads(path.read_text(encoding="utf-8"))
    right, wrong, two_causes, durations = [], [], [], []
    for index, answer in enumerate(corpus["answers"]):
        verdict, seconds = check_answer(answer, corpus["student"], index)
        durations.append(seconds)
        (wrong if answer["causes"] else right).append(verdict)
        if len(answer["causes"]) == 2:
            two_causes.append(verdict)
        if should_list and (answer["causes"] or verdict.status is not Status.RIGHT):
            print(
                f"#### {index} {answer['exercise']} {answer['causes']}\n{answer['source'].strip()}"
            )
            print(f"=> {describe_verdict(verdict)}\n")
    for label, verdicts, condition in [
        ("Right answers accepted", right, lambda verdict: verdict.status is Status.RIGHT),
        ("Wrong answers accepted", wrong, lambda verdict: verdict.status is Status.RIGHT),
        ("Wrong answers with a cause named", wrong, lambda verdict: bool(verdict.mistakes)),
        ("Two causes, two named", two_causes, lambda verdict: len(verdict.mistakes) > 1),
    ]:
        print(f"{label}: {sum(map(condition, verdicts))} of {len(verdicts)}")
    print(
        f"A check: median {1000 * median(durations):.0f} ms, slowest {1000 * max(durations):.0f} ms"
    )


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--list", "should_list", is_flag=True, help="Print each answer with its verdict.")
def main(paths: tuple[Path, ...], should_list: bool) -> None:
    for path in paths or CORPUS_PATHS:
        print(f"\n{path.name}")
        report_corpus(path, should_list)


if __name__ == "__main__":
    main()
