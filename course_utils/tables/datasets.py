"""The datasets that are bundled with the course. data/README.md describes their columns."""

lazy import pandas as pd

from course_utils._utils.paths import DATA_DIRECTORY
from course_utils.language import format_message


def load(name: str) -> pd.DataFrame:
    """Load a bundled dataset.

    Parameters
    ----------
    name : str
        The name of a CSV file in the data directory, without its extension.

    Returns
    -------
    DataFrame of shape (n_samples, n_columns)
        A new copy on each call. The last column is the target.

    Raises
    ------
    ValueError
        If there is no dataset called `name`. The message lists the available ones.

    Examples
    --------
    >>> flights = load("challenger")
    >>> len(flights), flights.columns[-1]
    (23, 'failure')
    """
    dataset_names = sorted(path.stem for path in DATA_DIRECTORY.glob("*.csv"))
    if name not in dataset_names:
        raise ValueError(
            format_message(
                "errors.unknown_data_set", name=repr(name), known=", ".join(dataset_names)
            )
        )
    return pd.read_csv(DATA_DIRECTORY / f"{name}.csv")
