"""Run the code cells of lecture 16 on user-supplied tables."""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pytest

from course_utils import load
from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.language import set_language
from course_utils.publish.source import is_claims_cell
from course_utils.registry import import_lesson_module
from tests.support.prose import read_source_cells

pytestmark = pytest.mark.notebook


class LectureRun(NamedTuple):
    table: pd.DataFrame
    variables: dict[str, Any]
    stdout: str


class ExternalDataset(NamedTuple):
    load_table: Callable[[], pd.DataFrame]
    target: str
    positive: object
    leave_out: tuple[str, ...] = ()


class GalleryStub:
    """Replaces `explore` and `show`: builds each scene and updates it to its start values."""

    def __getattr__(self, scene_name):
        def build_scene(*args):
            scene = getattr(import_lesson_module("project", "scenes"), scene_name)(*args)
            scene.update(**scene.get_start_values())

        return build_scene


def run_lecture(directory, table, target=None, positive=None, leave_out=(), **settings):
    """Save `table` as CSV, and execute the lecture with its setting variables overridden."""
    set_language("sr")
    path = str(directory / "table.csv")
    table.to_csv(path, index=False, encoding=settings.get("encoding"))
    settings |= {"file": path, "target": target, "positive": positive, "leave_out": leave_out}
    variables = {"settings": settings}
    with redirect_stdout(io.StringIO()) as stdout:
        for cell in read_source_cells(NOTEBOOKS_DIRECTORY / "source" / "16_project.md"):
            if cell.cell_type == "code" and not is_claims_cell(cell):
                code = cell.source
                for name in settings:
                    code = re.sub(f"(?m)^{name} = .*", f"{name} = settings[{name!r}]", code)
                exec(code, variables)
                variables |= {"explore": GalleryStub(), "show": GalleryStub()}
    assert variables["file"] is not None
    return LectureRun(table, variables, stdout.getvalue())


# These libraries are imported on demand, so that collecting this module is fast.
def load_sklearn_table(name):
    bunch = getattr(import_module("sklearn.datasets"), f"load_{name}")(as_frame=True)
    return bunch.frame.assign(target=bunch.target_names[bunch.target])


def load_statsmodels_table(name):
    return import_module(f"statsmodels.datasets.{name}").load_pandas().data


def load_election_table():
    table = load_statsmodels_table("anes96")
    table["vote"] = table.vote.map({0: "Clinton", 1: "Dole"})
    table["educ"] = "level " + table.educ.astype(int).astype(str)
    table.loc[::9, "age"] = table.loc[::13, "educ"] = table.loc[::50, "vote"] = np.nan
    return table


def load_affairs_table():
    table = load_statsmodels_table("fair")
    return table.assign(any_affair=np.where(table.affairs > 0, "yes", "no"))


EXTERNAL_DATASETS = {
    "cancer": ExternalDataset(lambda: load_sklearn_table("breast_cancer"), "target", "malignant"),
    "iris": ExternalDataset(lambda: load_sklearn_table("iris"), "target", "setosa"),
    "election": ExternalDataset(load_election_table, "vote", "Dole"),
    "affairs": ExternalDataset(load_affairs_table, "any_affair", 1, ("affairs",)),
    "grades": ExternalDataset(lambda: load_statsmodels_table("spector"), "GRADE", 1),
}


@pytest.fixture(scope="module", params=EXTERNAL_DATASETS)
def external_run(request, tmp_path_factory):
    load_table, *settings = EXTERNAL_DATASETS[request.param]
    return run_lecture(tmp_path_factory.mktemp("external"), load_table(), *settings)


@pytest.fixture(scope="module")
def final_runs(tmp_path_factory):
    """Two runs with `final = True`, on tables that differ only in their test rows."""
    directory, table = tmp_path_factory.mktemp("final"), load("nhanes")
    original = run_lecture(directory, table.copy(), "diabetes", 1, ["hba1c"], final=True)
    table.loc[original.variables["test"], ["age", "waist_cm"]] *= 10
    table.loc[original.variables["test"], ["sex", "hdl"]] = ["other", np.nan]
    return original, run_lecture(directory, table, "diabetes", 1, ["hba1c"], final=True)


@pytest.fixture(scope="module")
def default_runs(tmp_path_factory):
    """Two runs with only `file` set, on tables that differ only in their test rows."""
    directory, table = tmp_path_factory.mktemp("default"), load("nhanes").head(600)
    original = run_lecture(directory, table.copy())
    table.loc[original.variables["test"], ["age", "hba1c"]] *= 10
    return original, run_lecture(directory, table)


def test_split_partitions_labelled_rows(external_run):
    table, variables, _ = external_run
    indices = np.r_[variables["train"], variables["validation"], variables["test"]]
    assert sorted(indices) == list(range(table[variables["target"]].notna().sum()))


def test_unlabelled_row_count_is_reported(external_run):
    table, variables, stdout = external_run
    assert f"nema oznake: {table[variables['target']].isna().sum()}." in stdout


def test_predictions_are_finite(external_run):
    assert np.isfinite(external_run.variables["p"]).all()


@pytest.mark.parametrize("name", ["recipe", "columns", "t", "base_rate", "alone", "predictions"])
def test_learned_variable_is_independent_of_test_rows(final_runs, name):
    original, modified = final_runs
    assert np.array_equal(original.variables[name], modified.variables[name])


def test_model_is_independent_of_test_rows(final_runs):
    original, modified = final_runs
    assert original.variables["model"].summary().equals(modified.variables["model"].summary())


def test_final_predictions_depend_on_test_rows(final_runs):
    original, modified = final_runs
    assert not np.allclose(original.variables["p"], modified.variables["p"])


def test_default_target_is_last_column(default_runs):
    assert "'diabetes', a pozitivna klasa 1." in default_runs[0].stdout


def test_default_run_reports_unused_test_set(default_runs):
    assert "test je još zatvoren" in default_runs[0].stdout


def test_default_run_is_independent_of_test_rows(default_runs):
    original, modified = default_runs
    assert np.array_equal(original.variables["saving"], modified.variables["saving"])
    assert original.stdout == modified.stdout


@pytest.mark.parametrize(("encoding", "label"), [("cp1250", "kašnjenje"), ("cp1255", "נכשל")])
def test_encoding_setting_decodes_target(encoding, label, tmp_path):
    table = load("nhanes").head(300)
    table[label] = table.pop("diabetes").map({0: "ok", 1: label})
    run = run_lecture(tmp_path, table, label, label, encoding=encoding)
    assert np.array_equal(run.variables["y"], table[label] == label)
