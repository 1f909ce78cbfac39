"""`read_table` on delimited files and workbooks."""

import datetime
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from course_utils import load, read_table
from course_utils._utils.paths import DATA_DIRECTORY
from course_utils.language import set_language

CANONICAL_CSV = "name,mass,income,y\nAna,1.5,1200,1\nDan,,35000,0\nEli,-2.25,900,1\n"
EXPECTED_TABLE = pd.DataFrame(
    {
        "name": ["Ana", "Dan", "Eli"],
        "mass": [1.5, np.nan, -2.25],
        "income": [1200, 35000, 900],
        "y": [1, 0, 1],
    }
)
SERBIAN_CSV = CANONICAL_CSV.replace(",", ";").replace(".", ",")
CSV_VARIANTS = {
    "canonical": CANONICAL_CSV,
    "semicolons": SERBIAN_CSV,
    "tabs": SERBIAN_CSV.replace(";", "\t"),
    "windows": "\ufeff" + SERBIAN_CSV.replace("\n", "\r\n"),
    "carriage returns": CANONICAL_CSV.replace("\n", "\r"),
    "title": "Survey, spring, 2024\n\n" + SERBIAN_CSV,
    "padded title": '"Survey\nof spring";;;\nYear;2024;;\n;;;\n' + SERBIAN_CSV,
    "declared delimiter": "sep=;\n" + SERBIAN_CSV,
    "empty rows": "\n" + SERBIAN_CSV.replace("\n", "\n\n;;;\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in CANONICAL_CSV.splitlines()),
    "spaces": SERBIAN_CSV.replace(";", " ;\u00a0"),
    "direction marks": CANONICAL_CSV.replace(",", "\u200f,\u200e").replace("-", "\u202a−"),
    "points in thousands": SERBIAN_CSV.replace("1200", "1.200").replace("35000", "35.000"),
    "commas in thousands": CANONICAL_CSV.replace("1200", '"1,200"').replace("35000", "35 000"),
    "quoted commas": CANONICAL_CSV.replace("1.5", '"1,5"').replace("-2.25", '"-2,25"'),
    "mixed decimal marks": SERBIAN_CSV.replace("1,5", "1.5"),
    "spaces before quotes": CANONICAL_CSV.replace(",1200", ', "1,200"').replace(
        ",-2.25", ', "-2.25"'
    ),
    "signs": CANONICAL_CSV.replace("1.5", "+1.5").replace("1200", "1.2e+3"),
    "dash for missing value": CANONICAL_CSV.replace(",,", ",-,"),
}
LEGACY_ENCODINGS = [("težina", "cp1250"), ("маса", "cp1251"), ("גיל", "cp1255")]
BOOLEAN_PAIRS = [
    ("Da", "NE"),
    ("ДА", "не"),
    ("כן", "לא"),
    ("YES", "no"),
    ("True", "FALSE"),
    ("da", "0"),
]
# More than the million characters of one parser block.
MULTI_BLOCK_CSV = "x;y\n" + "1,125;1\n0,5;0\n" * 140_000


@pytest.fixture
def read_text(tmp_path):
    def write_and_read(content, file_encoding="utf-8", **options):
        (tmp_path / "table.csv").write_bytes(content.encode(file_encoding))
        return read_table(tmp_path / "table.csv", **options)

    return write_and_read


def write_workbook(directory, **rows_by_sheet):
    workbook = openpyxl.Workbook()
    for name, rows in rows_by_sheet.items():
        worksheet = workbook.create_sheet(name)
        for row in rows:
            worksheet.append(row)
    workbook.save(directory / "table.xlsx")
    return directory / "table.xlsx"


@pytest.mark.parametrize("path", sorted(DATA_DIRECTORY.glob("*.csv")), ids=lambda path: path.stem)
def test_read_table_matches_load_on_bundled_dataset(path):
    assert_frame_equal(read_table(path), load(path.stem), check_exact=True)


@pytest.mark.parametrize("variant", CSV_VARIANTS)
def test_csv_variant_parses_to_canonical_table(read_text, variant):
    assert_frame_equal(read_text(CSV_VARIANTS[variant]), EXPECTED_TABLE)


@pytest.mark.parametrize(("true_token", "false_token"), BOOLEAN_PAIRS)
def test_booleans_convert_to_integers(read_text, true_token, false_token):
    assert read_text(f"x;y\n1;{true_token}\n2;{false_token}\n").y.tolist() == [1, 0]


@pytest.mark.parametrize(("true_token", "false_token"), BOOLEAN_PAIRS)
def test_missing_boolean_converts_to_nan(read_text, true_token, false_token):
    table = read_text(f"x;y\n1;{true_token}\n2;\n3;{false_token}\n")
    np.testing.assert_array_equal(table.y, [1, np.nan, 0])


@pytest.mark.parametrize(("name", "encoding"), LEGACY_ENCODINGS)
def test_decoding_error_suggests_encoding(read_text, name, encoding):
    with pytest.raises(ValueError, match=f'encoding="{encoding}"'):
        read_text(f"{name};y\n1,5;0\n", file_encoding=encoding)


def test_decoding_error_after_layout_sample_suggests_encoding(read_text):
    with pytest.raises(ValueError, match="cp1250"):
        read_text("town,y\n" + "Bor,1\n" * 30_000 + "Niš,0\n", file_encoding="cp1250")


@pytest.mark.parametrize(("name", "encoding"), LEGACY_ENCODINGS)
def test_encoding_option_decodes_column_name(read_text, name, encoding):
    table = read_text(f"{name};y\n1,5;0\n", file_encoding=encoding, encoding=encoding)
    assert table[name][0] == 1.5


@pytest.mark.parametrize("name", [name for name, _ in LEGACY_ENCODINGS])
def test_default_encoding_is_utf8(read_text, name):
    assert read_text(f"{name};y\n1,5;0\n")[name][0] == 1.5


@pytest.mark.parametrize("language", ["sr", "he"])
@pytest.mark.parametrize(
    ("content", "message_pattern"),
    [
        ("x;y\n7;0\n1.500;1\n", "3.*'1.500'.*decimal="),
        ("x;y\n1,500;1\n", "'1,500'.*decimal="),
        ("x;y\n900;0,5\n1,200;1\n", "3.*'1,200'.*decimal="),
        ("x,y\n900,0\n1.200,1\n", "3.*'1.200'.*decimal="),
        ("x;y\n" + "900;0,5\n" * 300 + "1,200;1\n", "302.*'1,200'.*decimal="),
        ("Survey, spring\nname,y\nAna,da\nDan,ne\n", "1.*2.*header_row="),
        ("mass,height\nkg,cm\n70,180\n60,170\n", "1.*2.*header_row="),
        ("x,y\n" + "unknown,0\n" * 2000 + "1.5,1\n2.5,0\n", "'x'.*2.*'unknown'"),
        ('x,y\n"1,500",1\n', "'1,500'.*decimal="),
        ("x;z;y\n1.500;0,5;0.5\n", "'1.500'.*decimal="),
        ("x,y\n1.500,1\n" + "2,1\n" * 300 + '3,"0,5"\n4,0.5\n', "'1.500'.*decimal="),
        ("x,y\n1,0\n\n2,1\nabc,1\n", "'x'.*5.*'abc'.*text="),
        ("x,y\n1 kg,0\n2 kg,1\n", "'1 kg'"),
        ("x,y\n1,0\n2,1\nUkupno,1\n", "4.*'Ukupno'"),
        ("x,z,y\n1,2,0\n1,0\n3,4,1\n", "3.*2.*3"),
        ("x,y\n" + "1,0\n" * 300 + "1,5,0\n", "302.*3.*2"),
        ("x,y\n1,5,0\n2,5,1\n", "3.*2.*header_row="),
        ('x,y\n1,0\n2,"1\n3,0\n', "3"),
        ("1,0\n2,1\n", "header_row="),
        ("x,x\n1,0\n", "x"),
        ("x,y\n1\0,0\n", "NUL"),
        ("x,y\n", "nema podataka|אין בקובץ"),
        ("", "nema podataka|אין בקובץ"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_ambiguous_or_malformed_file_raises_with_cause(
    read_text, content, message_pattern, language
):
    set_language(language)
    with pytest.raises(ValueError, match=f"(?s){message_pattern}"):
        read_text(content)


@pytest.mark.parametrize(("decimal", "expected"), [(",", 1500), (".", 1.5)])
def test_decimal_option_resolves_ambiguous_number(read_text, decimal, expected):
    assert read_text("x;y\n1.500;1\n", decimal=decimal).x[0] == expected


def test_text_option_disables_type_inference(read_text):
    assert read_text("x,y\n007,da\n", text=["x", "y"]).iloc[0].tolist() == ["007", "da"]


def test_header_row_option_accepts_numeric_names(read_text):
    assert list(read_text("Sales\n2023,2024\n1,2\n", header_row=2)) == ["2023", "2024"]


def test_column_names_are_normalised_to_nfc(read_text):
    assert list(read_text("poloz\u030cio\n1\n")) == ["položio"]


def test_text_above_missing_tokens_is_not_second_header(read_text):
    assert read_text("name,note\nAna,late\nDan,-\nEli,-\n").note.tolist() == ["late", "-", "-"]


def test_full_width_title_is_not_header(read_text):
    table = read_text("Survey, spring\n\nname,y\nAna,da\n")
    assert table.to_dict("list") == {"name": ["Ana"], "y": [1]}


def test_commas_in_single_numeric_column_are_decimal_marks(read_text):
    assert read_text("x\n1,5\n2,5\n").x.tolist() == [1.5, 2.5]


def test_text_columns_are_not_converted(read_text):
    table = read_text("tags,answer,day\na;b,da,1.2.2024.\nc;d,None,3.2.2024.\n")
    assert table.iloc[1].tolist() == ["c;d", "None", "3.2.2024."]


def test_18_digit_integer_is_exact(read_text):
    table = read_text("id,y\n123456789012345678,1\n,\n2,0\n")
    assert table.id.tolist() == [123456789012345678, 2]


def test_quoted_cell_keeps_line_break(read_text):
    assert read_text('note,y\n"two\nlines",1\none,0\n').note.tolist() == ["two\nlines", "one"]


@pytest.mark.parametrize("seed", range(40))
def test_numbers_round_trip_in_random_format(read_text, seed):
    rng = np.random.RandomState(seed)
    row_count = rng.choice([30, 1200])  # more than 1000 rows enable the fast path
    values = (rng.normal(size=(row_count, 3)) * 10.0 ** rng.randint(-1, 8, 3)).round(2)
    values[0], values[rng.rand(row_count) < 0.1, 1] = 0.25, np.nan
    decimal, thousands = rng.permutation([".", ","])
    translation = {ord("."): decimal, ord(","): rng.choice([thousands, "", " ", "\u00a0", "'"])}
    translation[ord("-")] = rng.choice(["-", "−"])
    padding, missing_token = " " * rng.randint(2), rng.choice(["", "NA", "?", "-"])
    rows = [
        [missing_token if np.isnan(x) else f"{x:,.2f}".translate(translation) for x in row]
        for row in values.tolist()
    ]
    lines = "".join(f"{padding};{padding}".join(row) + "\n" for row in rows)
    np.testing.assert_array_equal(read_text(f"a;b;c\n{lines}"), values)


def test_long_file_is_normalised_in_every_row(read_text):
    lines = "".join(f"שם{index} ;{index},5;{'da' * (index % 2)}\r\n" for index in range(20_000))
    table = read_text(f"Наслов\r\nname;x;y\r\n{lines}\u200flast;1.234,5;ne")
    assert table.iloc[-2:].to_numpy().tolist() == [["שם19999", 19999.5, 1], ["last", 1234.5, 0]]
    assert table.y.isna().sum() == 10_000


@pytest.mark.parametrize("row_count", [5, 1500])
@pytest.mark.parametrize(
    ("valid_cell", "invalid_cell"), [("1.5", "inf"), ("1.5", "-INF"), ("15", "0x10")]
)
def test_infinity_or_hexadecimal_in_last_row_raises(read_text, row_count, valid_cell, invalid_cell):
    with pytest.raises(ValueError, match=invalid_cell):
        read_text("a,b\n" + f"{valid_cell},1\n" * row_count + f"{invalid_cell},1\n")


@pytest.mark.parametrize(
    ("sampled_cell", "last_cell", "expected"),
    [("0,5", "1.234", 1234), ("0.5", "1,234", 1234), ("7", "0,5", 0.5), ("7", "1 200", 1200)],
)
def test_format_change_after_fast_path_sample_keeps_magnitude(
    read_text, sampled_cell, last_cell, expected
):
    table = read_text("x;y\n" + f"{sampled_cell};1\n" * 1500 + f"{last_cell};0\n")
    assert table.x.iloc[-1] == expected


def test_type_inference_spans_parser_blocks(read_text):
    table = read_text(MULTI_BLOCK_CSV + "1.234,5;ne\n")
    assert table.iloc[[0, -1]].to_numpy().tolist() == [[1.125, 1], [1234.5, 0]]


def test_error_row_number_spans_parser_blocks(read_text):
    with pytest.raises(ValueError, match="280002"):
        read_text(MULTI_BLOCK_CSV + "many;1\n")


def test_workbook_parses_to_canonical_table(tmp_path):
    rows = [["Survey"], [], ["name ", "\u200fmass", "income", "y"], ["Ana", "1,5", 1200, True]]
    rows += [[], ["Dan", None, "35.000", "לא"], [" Eli", -2.25, 900, 1]]
    assert_frame_equal(read_table(write_workbook(tmp_path, data=rows)), EXPECTED_TABLE)


def test_workbook_float_is_independent_of_decimal_mark(tmp_path):
    path = write_workbook(tmp_path, data=[["x"], [1.234], ["2,5"]])
    assert read_table(path).x.tolist() == [1.234, 2.5]


def test_date_in_numeric_workbook_column_raises(tmp_path):
    path = write_workbook(tmp_path, data=[["x"], [1.25], [datetime.date(2024, 5, 1)], [3]])
    with pytest.raises(ValueError, match="2024-05-01"):
        read_table(path)


def test_multiple_data_sheets_require_sheet_option(tmp_path):
    path = write_workbook(tmp_path, first=[["x"], [1]], second=[["x"], [2]])
    with pytest.raises(ValueError, match=r"(?s)sheet=.*'first', 'second'"):
        read_table(path)


def test_sheet_option_selects_worksheet(tmp_path):
    path = write_workbook(tmp_path, first=[["x"], [1]], second=[["x"], [2]])
    assert read_table(path, sheet="second").x[0] == 2


def test_notes_sheet_is_skipped(tmp_path):
    assert read_table(write_workbook(tmp_path, notes=[["Read me"]], data=[["x"], [2]])).x[0] == 2


def test_missing_file_raises(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"table\.xlsx"):
        read_table(tmp_path / "table.xlsx")


def test_truncated_workbook_raises(tmp_path):
    path = tmp_path / "table.xlsx"
    path.write_bytes(b"PK\x03\x04 truncated")
    with pytest.raises(ValueError, match="oštećena"):
        read_table(path)


def test_workbook_above_uncompressed_size_limit_raises(tmp_path):
    path = tmp_path / "table.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(100_000_001))
    with pytest.raises(ValueError, match="100 MB"):
        read_table(path)


def test_file_above_size_limit_raises(tmp_path):
    path = tmp_path / "table.xlsx"
    with path.open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ValueError, match="200 MB"):
        read_table(path)
