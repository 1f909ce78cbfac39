"""Run a notebook's cells as Jupyter does, and recover what its failures would lose."""

import dis
import linecache
import re
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from IPython.core.error import UsageError

from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.notebook_file import SavedCell
from course_utils.homework.evaluator.protocol import Job, WorkerChannel
from course_utils.homework.evaluator.shell import EvaluationShell
from course_utils.homework.evaluator.steps import StepRunner
from course_utils.homework.evaluator.worker_session import SessionHost
from course_utils.homework.session import session_factory

MAX_RETRY_ROUNDS = 3
# These depend on the computer: a package, a file, the keyboard, a magic of the front end.
ENVIRONMENT_ERRORS = (ImportError, OSError, EOFError, UsageError)
_SETUP_SOURCE = "from course_utils.homework import Homework\nhw = Homework({!r}, {!r})"


class NotebookRun:
    """One execution of a plan.

    A cell stops at its first failing statement, and the next cell runs. A statement that may have
    worked for the student (see `ENVIRONMENT_ERRORS`), hit a limit, or needs a name from such a
    statement is skipped alone. Code that Jupyter might not have run can add answers, but never
    replace one.

    Parameters
    ----------
    job : Job
    channel : WorkerChannel
    shell : EvaluationShell
    """

    def __init__(self, job: Job, channel: WorkerChannel, shell: EvaluationShell) -> None:
        self.flags: list[Flag] = []
        self.steps = StepRunner(job, channel)
        self.host = SessionHost(job, channel, self.steps, shell.user_ns, self._add_flag)
        self._job, self._tracker = job, self.host.tracker
        self._shell: Any = shell  # IPython's methods have no annotations
        self._cell = SavedCell(0, "", is_code=True, has_succeeded=False)
        self._statement_count = 0
        self._name_errors: dict[SavedCell, Flag] = {}
        self._skipped_names: set[str | None] = set()  # that skipped statements would have bound
        shell.guard_statement = self._guard_statement

    def execute(self) -> None:
        """Run every cell, and leave the answers in `host.tracker`."""
        session_factory.set(self.host.open_session)
        plan = self._job.plan
        code = "\n".join(cell.source for cell in plan.cells)
        if "np." in code and not re.search(r"(?m)^[^#\n]{0,200}\b(as +np\b|np *=)", code):
            self._shell.ex("import numpy as np")
            self._add_flag(Flag(FlagKind.MISSING_IMPORT))
        if plan.setup_number is None:
            self._provide_setup()
        for cell in plan.cells:
            self._run_cell(cell)
            self._tracker.unfreeze()
            if cell.number == plan.setup_number and self.host.student is None:
                self._run_lines(cell)
                self._name_errors.pop(cell, None)
                self._provide_setup()
        self._retry_cells()
        self._tracker.finalize_answers()
        self.host.finalize_student_id()

    def _run_cell(self, cell: SavedCell) -> None:
        self._cell, self._statement_count = cell, 0
        self._tracker.cell_number = cell.number
        if not cell.is_code:
            self._tracker.freeze()
        if error := self._shell.run_cell(cell.source, store_history=True).error_before_exec:
            self._add_flag(Flag(FlagKind.SYNTAX_ERROR, {"cell": cell.number, "error": str(error)}))
            if cell.number == self._job.plan.setup_number:  # every other cell depends on it
                self._run_lines(cell)
        self._tracker.record_definitions()

    def _run_lines(self, cell: SavedCell) -> None:
        for line in cell.source.splitlines():
            self._shell.run_cell(line)

    def _provide_setup(self) -> None:
        """Flag that the cell which creates `hw` is missing or failed; create `hw` if needed."""
        self._add_flag(Flag(FlagKind.MISSING_SETUP))
        if self.host.student is None:
            self._shell.ex(_SETUP_SOURCE.format(self._job.set_name, self._job.plan.typed_id))

    def _retry_cells(self) -> None:
        """Run again the cells that needed a name from a later cell."""
        self._tracker.freeze()
        for _ in range(MAX_RETRY_ROUNDS):
            failures = dict(self._name_errors)
            for cell, flag in [] if self._tracker.is_complete else failures.items():
                del self._name_errors[cell]
                self.flags.remove(flag)
                self._run_cell(cell)
                if cell not in self._name_errors:
                    self._add_flag(Flag(FlagKind.REORDERED, {"cell": cell.number}))
            if self._name_errors == failures:
                break
        self._tracker.unfreeze()

    @contextmanager
    def _guard_statement(self, code: CodeType) -> Iterator[bool]:
        self._statement_count += 1
        try:
            with self.steps.run(f"{self._cell.number}:{self._statement_count}") as step:
                yield step.stop_reason is None
        except BaseException as error:
            flag = self._create_flag(
                FlagKind.RAISED, code, error=f"{type(error).__name__}: {error}"
            )
            self._add_flag(flag)
            if isinstance(error, NameError):
                if error.name not in self._skipped_names:
                    self._name_errors[self._cell] = flag
                    raise
            elif not isinstance(error, ENVIRONMENT_ERRORS):
                raise
        else:
            if step.stop_reason is None:
                return
            self._add_flag(self._create_flag(FlagKind.SKIPPED, code))
            self._add_flag(Flag(step.stop_reason))
        instructions = dis.get_instructions(code)
        self._skipped_names |= {item.argval for item in instructions if item.opname == "STORE_NAME"}
        if not self._cell.has_succeeded:
            self._tracker.freeze()

    def _create_flag(self, kind: FlagKind, code: CodeType, **values: str) -> Flag:
        line_number = min((line for _, _, line in code.co_lines() if line), default=1)
        line = linecache.getline(code.co_filename, line_number).strip()[:80]
        return Flag(kind, {"cell": self._cell.number, "code": line, **values})

    def _add_flag(self, flag: Flag) -> None:
        if flag not in self.flags:
            self.flags.append(flag)
