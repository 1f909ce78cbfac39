"""Derive the student's stub cells and the lecturer's solved cells from one homework source."""

import ast
import re
from textwrap import dedent

from course_utils.homework.exercises.base import load_exercises

SOLUTION_PATTERN = re.compile(
    r"^(?P<indent> *)### BEGIN SOLUTION\n(?P<body>.*?)\n *### END SOLUTION$",
    re.MULTILINE | re.DOTALL,
)
# The build appends one of these claims to every homework notebook; nbval checks it too.
_STATUSES_EXPRESSION = "{hw.get_verdict(name).status.name for name in hw.exercise_names}"
NOT_ATTEMPTED_CLAIM = f"assert {_STATUSES_EXPRESSION} == {{'NOT_ATTEMPTED'}}"
FULL_SCORE_CLAIM = (
    f"assert {_STATUSES_EXPRESSION} == {{'RIGHT', 'WRITTEN'}}, "
    "[(name, hw.get_verdict(name)) for name in hw.exercise_names]"
)


def remove_solution_markers(code: str) -> str:
    r"""Remove the marker lines of every solution block, and keep its body.

    Parameters
    ----------
    code : str
        The source of a code cell.

    Returns
    -------
    str

    Raises
    ------
    ValueError
        If a marker is malformed or unpaired.

    Examples
    --------
    >>> remove_solution_markers("### BEGIN SOLUTION\nsurvey_rate = 0.3\n### END SOLUTION")
    'survey_rate = 0.3'
    """
    solved_code = SOLUTION_PATTERN.sub(r"\g<body>", code)
    _check_no_markers(solved_code)
    return solved_code


def replace_solutions_with_stubs(code: str, set_name: str) -> str:
    r"""Replace every solution block with a stub for the student to complete.

    An indented block is a function body, and becomes `raise NotImplementedError`. Any other block
    must end by assigning an exercise's answer, and becomes an assignment of its initial value.

    Parameters
    ----------
    code : str
        The source of a code cell.
    set_name : str
        The full name of the homework set.

    Returns
    -------
    str

    Raises
    ------
    ValueError
        If a marker is malformed or unpaired, or an unindented block assigns no answer.

    Examples
    --------
    >>> code = "### BEGIN SOLUTION\nsurvey_rate = 0.3\n### END SOLUTION"
    >>> replace_solutions_with_stubs(code, "hw1_likelihood")
    'survey_rate = None'
    """
    stub_code = SOLUTION_PATTERN.sub(lambda solution: _create_stub(solution, set_name), code)
    _check_no_markers(stub_code)
    return stub_code


def _create_stub(solution: re.Match[str], set_name: str) -> str:
    if solution["indent"]:
        return f"{solution['indent']}raise NotImplementedError"
    statement = ast.parse(dedent(solution["body"])).body[-1]
    name = ast.unparse(statement.targets[0]) if isinstance(statement, ast.Assign) else None
    if name not in (exercises := load_exercises(set_name)):
        raise ValueError(f"this solution does not end by assigning an answer:\n{solution[0]}")
    return f"{name} = {exercises[name].placeholder_code}"


def _check_no_markers(code: str) -> None:
    """Reject a remaining marker, whose solution would otherwise be distributed to students."""
    if re.search(r"(BEGIN|END)\s*SOLUTION", code, re.IGNORECASE):
        raise ValueError(f"a solution marker is malformed or unpaired:\n{code}")
