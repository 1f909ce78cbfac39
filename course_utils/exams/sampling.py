"""Random sampling that preserves exact Python types, which `RandomState.choice` does not."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from numpy.random import RandomState


def choose_item[T](rng: RandomState, population: Sequence[T]) -> T:
    """Choose one item uniformly at random.

    Parameters
    ----------
    rng : numpy.random.RandomState
        The random generator.
    population : sequence
        The candidates; must not be empty.

    Returns
    -------
    object
        An item of `population`.

    Examples
    --------
    >>> choose_item(RandomState(0), [Fraction(1, 3), Fraction(2, 3)])
    Fraction(1, 3)
    """
    return population[rng.randint(len(population))]


def sample_items[T](rng: RandomState, population: Sequence[T], count: int) -> tuple[T, ...]:
    """Sample items without replacement.

    Parameters
    ----------
    rng : numpy.random.RandomState
        The random generator.
    population : sequence
        The candidates.
    count : int
        The sample size, at most `len(population)`.

    Returns
    -------
    tuple of length `count`
        In random order.

    Examples
    --------
    >>> sample_items(RandomState(0), range(10), 3)
    (2, 8, 4)
    """
    return tuple(population[index] for index in rng.permutation(len(population))[:count])


def sample_labels(rng: RandomState, count: int, min_class_count: int = 1) -> tuple[int, ...]:
    """Sample binary labels in which both classes occur.

    Parameters
    ----------
    rng : numpy.random.RandomState
        The random generator.
    count : int
        The number of labels.
    min_class_count : int, default=1
        The minimum number of zeros, and of ones.

    Returns
    -------
    tuple of int, of length `count`

    Examples
    --------
    >>> sorted(sample_labels(RandomState(0), 4, min_class_count=2))
    [0, 0, 1, 1]
    """
    positive_count = choose_item(rng, range(min_class_count, count - min_class_count + 1))
    return sample_items(rng, [1] * positive_count + [0] * (count - positive_count), count)


@cache
def list_proper_fractions(*denominators: int) -> tuple[Fraction, ...]:
    """List the fractions strictly between 0 and 1 that have one of `denominators`.

    Parameters
    ----------
    *denominators : int
        The denominators before reduction.

    Returns
    -------
    tuple of Fraction
        Distinct values in ascending order.

    Examples
    --------
    >>> print(*list_proper_fractions(3, 4))
    1/4 1/3 1/2 2/3 3/4
    """
    return tuple(sorted({Fraction(k, n) for n in denominators for k in range(1, n)}))
