"""IPython without a front end: it runs cells as a kernel does, and displays nothing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

# Takes a statement's code and returns a context manager to run it in.
StatementGuard = Callable[[CodeType], AbstractContextManager[bool]]


class _SilentDisplayHook(DisplayHook):
    """Updates `_` and `Out` without formatting the value."""

    def compute_format_data(self, result: object) -> tuple[dict[str, str], dict[str, str]]:
        return {}, {}


class EvaluationShell(InteractiveShell):
    """An IPython shell that passes each top-level statement through `guard_statement`.

    The guard's context manager gives whether to execute the statement. If it suppresses the
    statement's exception, the cell continues. Shell commands do nothing.

    Attributes
    ----------
    guard_statement : callable
        Set it before running a cell.
    """

    guard_statement: StatementGuard

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        """Execute one statement of a cell.

        Parameters
        ----------
        code_obj : code
            The compiled statement.
        result : ExecutionResult, optional
            Unused: the guard records errors.
        async_ : bool, default=False
            Whether it has a top-level `await`.

        Returns
        -------
        bool
            Whether the cell stops here.
        """
        try:
            with self.guard_statement(code_obj) as should_execute:
                if should_execute and async_:
                    await eval(code_obj, self.user_global_ns, self.user_ns)
                elif should_execute:
                    exec(code_obj, self.user_global_ns, self.user_ns)
        except BaseException:
            return True
        return False

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    def _raise_system_exit(self) -> None:
        raise SystemExit

    def _tee(self, channel: str) -> Any:
        return nullcontext()  # IPython would keep everything that a cell prints

    def _format_exception_for_storage(self, *_: object, **__: object) -> dict[str, Any]:
        return {}

    system = showtraceback = showsyntaxerror = showindentationerror = _ignore
    ask_exit = _raise_system_exit
    getoutput = staticmethod(lambda *_, **__: SList())
    enable_matplotlib = staticmethod(lambda *_: ("agg", "agg"))


def create_shell() -> EvaluationShell:
    """Create the process's shell, with its profile in the working directory.

    Returns
    -------
    EvaluationShell
    """
    config = Config(HistoryManager={"enabled": False})
    return EvaluationShell.instance(
        config=config, ipython_dir=str(Path.cwd()), displayhook_class=_SilentDisplayHook
    )
