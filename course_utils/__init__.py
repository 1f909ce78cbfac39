"""Helpers for the course on classification and logistic regression.

Type `sigmoid??` in a notebook to read any of them.
"""

from course_utils.exceptions import CollinearityError, SeparationError
from course_utils.figures.gallery import explore, show
from course_utils.figures.language_switch import use_language
from course_utils.maths.descent import gradient_descent
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import logit, sigmoid
from course_utils.maths.losses import cross_entropy, cross_entropy_from_logits, log_likelihood
from course_utils.maths.metrics.calibration import brier_score, calibration_curve
from course_utils.maths.metrics.decisions import confusion
from course_utils.maths.metrics.ranking import (
    average_precision,
    precision_recall_curve,
    roc_auc,
    roc_curve,
)
from course_utils.maths.model_selection import cross_validate, folds, split
from course_utils.maths.scaling import standardize
from course_utils.maths.softmax import categorical_cross_entropy_from_logits, softmax
from course_utils.maths.softmax_model import fit_softmax
from course_utils.tables.datasets import load
from course_utils.tables.reader.files import read_table

__all__ = [
    "CollinearityError",
    "SeparationError",
    "average_precision",
    "brier_score",
    "calibration_curve",
    "categorical_cross_entropy_from_logits",
    "confusion",
    "cross_entropy",
    "cross_entropy_from_logits",
    "cross_validate",
    "explore",
    "fit",
    "fit_softmax",
    "folds",
    "gradient_descent",
    "load",
    "log_likelihood",
    "logit",
    "precision_recall_curve",
    "read_table",
    "roc_auc",
    "roc_curve",
    "show",
    "sigmoid",
    "softmax",
    "split",
    "standardize",
    "use_language",
]
