"""Select an exam's problems and questions, and generate the values of each variant."""

import re
from collections.abc import Sequence

from numpy.random import RandomState

from course_utils._utils.hashing import create_seeded_rng
from course_utils.exams.bank import ProblemSpec, QuestionSpec, load_problem_bank
from course_utils.exams.exam import POINTS_PER_QUESTION, Exam, Question, Variant
from course_utils.exams.problem import Problem
from course_utils.exams.sampling import choose_item
from course_utils.exceptions import ExamError
from course_utils.homework.exercises.choice import ChoiceExercise

DEFAULT_PROBLEM_COUNT, DEFAULT_QUESTION_COUNT = 6, 5  # 100 points in total
NEIGHBOUR_COUNT = 2  # preceding variants whose results a new variant should not share
CANDIDATE_COUNT = 25  # problems generated per variant, of which one is kept


def compose_exam(
    seed: str,
    variant_count: int,
    last_lecture: int,
    problem_count: int | None = None,
    question_count: int | None = None,
    required_names: Sequence[str] = (),
) -> Exam:
    """Compose an exam. The result depends only on the arguments, not on the language.

    Parameters
    ----------
    seed : str
        Letters, digits, underscores and hyphens.
    variant_count : int
        The number of variants. Increasing it leaves the earlier variants unchanged.
    last_lecture : int
        The number of the last lecture covered.
    problem_count : int, optional
        Defaults to 6 or the number of required problems, whichever is greater, limited to the
        number available.
    question_count : int, optional
        The number of multiple-choice questions. Defaults to 5, limited to the number available.
    required_names : sequence of str, default=()
        Names of problems that must be selected.

    Returns
    -------
    Exam

    Raises
    ------
    ExamError
        If `seed` has other characters, a count exceeds the number available, or `required_names`
        has an unavailable name or more than `problem_count` names.

    Examples
    --------
    >>> exam = compose_exam("demo", variant_count=2, last_lecture=2)
    >>> [spec.name for spec in exam.problem_specs], exam.variants[0].points
    (['coin', 'two_models'], 32)
    """
    if not re.fullmatch(r"[\w-]+", seed):  # `Exam.command` must need no quoting in any shell
        raise ExamError(f"--seed is {seed!r}, but must consist of letters, digits and hyphens.")
    problem_specs = _select_problems(seed, last_lecture, problem_count, required_names)
    question_specs = _select_questions(seed, last_lecture, question_count)
    problems_by_spec = [
        generate_problem_variants(create_seeded_rng(seed, spec.name), spec, variant_count)
        for spec in problem_specs
    ]
    variants = []
    for number, problems in enumerate(zip(*problems_by_spec, strict=True), start=1):
        questions = [_create_question(spec, f"{seed}\n{number}") for spec in question_specs]
        variants.append(Variant(number, questions, list(problems)))
    command = (
        f"course exam --seed={seed} --variants {variant_count} --through {last_lecture:02} "
        f"--problems {len(problem_specs)} --questions {len(question_specs)}"
    )
    command += "".join(
        f" --include {spec.name}" for spec in problem_specs if spec.name in required_names
    )
    return Exam(seed, command, problem_specs, variants)


def generate_problem_variants(rng: RandomState, spec: ProblemSpec, count: int) -> list[Problem]:
    """Generate variants of one problem, each the candidate least similar to its predecessors.

    Parameters
    ----------
    rng : numpy.random.RandomState
        The random generator.
    spec : ProblemSpec
        The problem to generate.
    count : int
        The number of variants. Increasing it leaves the earlier variants unchanged.

    Returns
    -------
    list of Problem
    """
    problems: list[Problem] = []
    for _ in range(count):
        candidates = [spec.generator(rng) for _ in range(CANDIDATE_COUNT)]
        problems.append(min(candidates, key=lambda problem: _compute_similarity(problem, problems)))
    return problems


def _compute_similarity(problem: Problem, predecessors: list[Problem]) -> tuple[int, int]:
    """Return a sort key: the results shared with neighbours, then the duplicates of `problem`."""
    results = problem.results
    shared_result_count = sum(
        result == neighbour_result
        for neighbour in predecessors[-NEIGHBOUR_COUNT:]
        for result, neighbour_result in zip(results, neighbour.results, strict=True)
    )
    duplicate_count = sum(predecessor.parts == problem.parts for predecessor in predecessors)
    return shared_result_count, duplicate_count


def _select_problems(
    seed: str, last_lecture: int, requested_count: int | None, required_names: Sequence[str]
) -> list[ProblemSpec]:
    """Return the required problems and a sample of the others, in lecture order."""
    available = {
        spec.name: spec for spec in load_problem_bank().problems if spec.lecture <= last_lecture
    }
    selected_names = set(required_names)
    if unknown_names := sorted(selected_names - available.keys()):
        raise ExamError(
            f"--include is {unknown_names[0]!r}, but lectures up to {last_lecture:02} have only "
            f"these problems: {', '.join(available)}."
        )
    required_count = len(selected_names)
    default_count = max(DEFAULT_PROBLEM_COUNT, required_count)
    count = _resolve_count("--problems", requested_count, default_count, len(available))
    if count < required_count:
        raise ExamError(f"--include names {required_count} problems, but --problems is {count}.")
    optional_names = [name for name in available if name not in selected_names]
    rng = create_seeded_rng(seed, "problems")
    selected_names.update(_sample_stratified(rng, optional_names, count - required_count))
    return [spec for name, spec in available.items() if name in selected_names]


def _select_questions(
    seed: str, last_lecture: int, requested_count: int | None
) -> list[QuestionSpec]:
    """Return a sample of the multiple-choice questions, in lecture order."""
    available = [spec for spec in load_problem_bank().questions if spec.lecture <= last_lecture]
    count = _resolve_count("--questions", requested_count, DEFAULT_QUESTION_COUNT, len(available))
    return _sample_stratified(create_seeded_rng(seed, "questions"), available, count)


def _resolve_count(
    option_name: str, requested_count: int | None, default_count: int, available_count: int
) -> int:
    """Validate `requested_count`, or return the default limited to `available_count`."""
    if requested_count is None:
        return min(default_count, available_count)
    if requested_count > available_count:
        raise ExamError(
            f"{option_name} is {requested_count}, but these lectures have only {available_count}."
        )
    return requested_count


def _sample_stratified[T](rng: RandomState, population: list[T], count: int) -> list[T]:
    """Choose one item from each of `count` consecutive slices, to cover the whole course."""
    size = len(population)
    return [
        choose_item(rng, population[size * index // count : size * (index + 1) // count])
        for index in range(count)
    ]


def _create_question(spec: QuestionSpec, variant_seed: str) -> Question:
    """Create a question whose option order is determined by `variant_seed`."""
    exercise = ChoiceExercise(key=f"review_quiz.{spec.name}", points=POINTS_PER_QUESTION)
    return Question(f"{exercise.key}_question", exercise.get_options(variant_seed))
