"""Define a function as a notebook cell does, and build repair requests for it."""

import linecache
from itertools import count
from textwrap import dedent

import numpy as np

from course_utils.homework.diagnosis.outcome import observe_call
from course_utils.homework.diagnosis.repair.records import RepairRequest

_cell_numbers = count()


def define_function(source, name="f", **global_values):
    """Run `source` with its text in `linecache`, as IPython does, and return the global `name`."""
    source, filename = dedent(source).strip() + "\n", f"<student cell {next(_cell_numbers)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    namespace = {"__name__": "__main__", "np": np, **global_values}
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]


def generate_vector_pairs(rng):
    """Generate argument tuples `(x, p)` of several lengths."""
    return [(rng.normal(size=size), rng.uniform(0.1, 0.9, size)) for size in (2, 3, 4, 5)]


def create_request(reference, known_mistakes=(), **options):
    """Create the request for a function of `x` and `p`, from implementations by message key."""
    cases = [{"x": x, "p": p} for x, p in generate_vector_pairs(np.random.default_rng(0))]

    def observe(function):
        return [observe_call(function, case) for case in cases]

    mistakes = [(key, observe(function)) for key, function in dict(known_mistakes).items()]
    return RepairRequest(cases, observe(reference), known_mistakes=mistakes, **options)
