"""Run `course exam`, and read the files that it writes."""

import shlex

from bs4 import BeautifulSoup
from click.testing import CliRunner

from course_utils.cli import course


def run_exam_command(output_directory, options=""):
    return CliRunner().invoke(course, ["exam", str(output_directory), *shlex.split(options)])


def read_files(directory):
    return {path.name: path.read_text(encoding="utf-8") for path in directory.iterdir()}


def parse_html(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
