"""Start-up of the `course` command and of its worker processes."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
lazy from concurrent.futures import ProcessPoolExecutor


class _SlowImportBlocker:
    """An import finder that reports `rfc3987_syntax` as not installed."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "rfc3987_syntax":
            raise ModuleNotFoundError(f"{name} is disabled in this process", name=name)


def block_slow_import() -> None:
    """Stop jsonschema from importing its optional IRI grammar in this process.

    Jupyter imports jsonschema, which spends a second compiling that grammar. No notebook or server
    schema that the course loads uses it.

    Examples
    --------
    >>> block_slow_import()
    >>> import rfc3987_syntax
    Traceback (most recent call last):
    ModuleNotFoundError: rfc3987_syntax is disabled in this process
    """
    if _SlowImportBlocker not in sys.meta_path:
        sys.meta_path.insert(0, _SlowImportBlocker)


@contextmanager
def create_process_pool() -> Iterator[Executor]:
    """Open a pool with one process per core. On exit, pending jobs are cancelled.

    Yields
    ------
    concurrent.futures.Executor

    Examples
    --------
    >>> with create_process_pool() as pool:
    ...     list(pool.map(abs, [-1, -2]))
    [1, 2]
    """
    pool = ProcessPoolExecutor(initializer=block_slow_import)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
