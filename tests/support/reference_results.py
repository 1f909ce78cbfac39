"""R's results on the shipped data sets, written by tests/reference/reference.R."""

import json
from functools import cache
from pathlib import Path

from course_utils import fit, load

R_RESULTS = json.loads((Path(__file__).parents[1] / "reference" / "reference.json").read_bytes())

# Key in R_RESULTS: (data set name, target column)
BINARY_PROBLEMS = {
    "challenger": ("challenger", "failure"),
    "diabetes_glucose_bmi": ("diabetes", "diabetes"),
    "nhanes_no_blood_test": ("nhanes", "diabetes"),
    "spambase_all_features": ("spambase", "spam"),
    "loans_all_features": ("loans", "bad"),
}


@cache
def load_problem(name):
    """Return the `X` and `y` that R fitted. They are cached, so do not modify them."""
    dataset_name, target_column = BINARY_PROBLEMS[name]
    table = load(dataset_name)[[*R_RESULTS[name]["terms"][1:], target_column]].dropna()
    return table.drop(columns=target_column), table[target_column]


@cache
def fit_problem(name):
    """Return the cached unpenalised `Model` of `load_problem(name)`."""
    return fit(*load_problem(name))
