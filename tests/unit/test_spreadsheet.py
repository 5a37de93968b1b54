"""A CSV file gives the right values, or a refusal that names the cause."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from petit_agent.course.part4.columns import number
from petit_agent.course.part4.spreadsheet import read_csv

ROWS = [("Lyon", 1240.5), ("Brest", -18)]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(text, **options):
    Path("file.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_csv("file.csv", **options)


def stored(table):
    return table.to_sqlite().execute("SELECT * FROM data").fetchall()


@pytest.mark.parametrize(
    "text",
    [
        "town,amount\nLyon,1240.5\nBrest,-18",
        "\ufefftown;amount\r\nLyon;1240,5\r\n;\r\n\r\nBrest;-18\r\n",
        "sep=;\ntown;amount\nLyon;1\u202f240,50 €\nBrest;−18,00 €\n",
        'town, amount\nLyon, "$1,240.50"\nBrest, ($18.00)\n',
        "town\tamount\t\nLyon\t1.240,50\t\nBrest\t18,00-\t\n",
        "Sales, 2026;\n\ntown;amount\nLyon;1'240.5\ntown;amount\nBrest;-18\nTotal;1222.5\n",
        "town;amount, net\nLyon;1240,5\nBrest;-18,0\n",
        "town,amount\nLyon,1240.5\nBrest,-18\nExported by Ana\n",
    ],
)
def test_the_ways_that_people_save_one_table(text):
    assert stored(read(text)) == ROWS


@pytest.mark.parametrize(
    "cells, values",
    [
        (["01000", "75001"], ["01000", "75001"]),
        (["+33639981234", "+33639980000"], ["+33639981234", "+33639980000"]),
        (["1234567890123456789", "2"], ["1234567890123456789", "2"]),
        (["3", "N/A", ""], [3, None, None]),
        (["NA", "FR"], ["NA", "FR"]),
        (["5 €", "$5"], ["5 €", "$5"]),
        (["10%", "0,5"], ["10%", "0,5"]),
        (["10%", "0,5 %"], [10, 0.5]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["01/02/2026", "13/02/2026"], ["2026-02-01", "2026-02-13"]),
        (["1/2/26", "2/13/26 9:05"], ["2026-01-02", "2026-02-13 09:05:00"]),
    ],
)
def test_a_columns_values(cells, values):
    table = read("x;y\n" + "".join(f"a;{cell}\n" for cell in cells))
    assert [row[1] for row in stored(table)] == values


@pytest.mark.parametrize(
    "text, cause",
    [
        ("x;y\na;1,234", 'Line 2: 1,234.*decimal="." → 1234'),
        ("x;y\n\na;01/02/2026", 'Line 3.*dates="dmy" → 2026-02-01'),
        ("x,y\na,1\nb,1,5", "Line 3 has more cells"),
        ('x,y\na,"1\nb,2', "Line 2.*quotation"),
        ("Lyon,12\nBrest,13", "Line 1 should name"),
        ("Who,,Sales\nname,town,amount\nAna,Lyon,3", "run on to line 2"),
        ("", "column names"),
        ("x,y\n", "at least one row"),
        ("x,y\né,1".encode("cp1252"), "UTF-8"),
        pytest.param("x," * 200, "100 columns", id="wide"),
        pytest.param("x\n" * 1_000_001, "too large", id="large"),
    ],
)
def test_what_is_in_doubt_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_an_option_settles_a_doubt():
    assert stored(read("x;y\n01/02/2026;1,234", dates="mdy", decimal=",")) == [
        ("2026-01-02", 1.234)
    ]


def test_the_report_tells_what_was_left_out_or_kept_as_text():
    report = str(read("Title\nx;y;z\na;1;1\nb;2;2\nc;3;about 3\nTotal;99;4\n"))
    assert "Line 1 is left out" in report and "Line 6 is kept" in report
    assert "z TEXT (kept as text, because of line 5: about 3)" in report


def test_any_title_becomes_a_name_that_needs_no_quotes():
    table = read('Prix (€),prix,,2026,Order,null,"a"");--",Été\n1,2,3,4,5,6,7,8')
    assert " ".join(table.columns) == "prix prix_2 unnamed _2026 order_ null_ a ete"
    found = table.to_sqlite().execute(f"SELECT {', '.join(table.columns)} FROM data")
    assert found.fetchall() == [(1, 2, 3, 4, 5, 6, 7, 8)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(-(10**11), 10**11), st.sampled_from(["", " ", "\u00a0", "'", "."]))
def test_an_amount_reads_back(cents, thousands):
    text = f"{cents / 100:_.2f}".replace(".", ",").replace("_", thousands)
    assert number(text, ",") == cents / 100


@pytest.mark.parametrize("separator", ",;\t|")
def test_quoted_text_reads_back(separator):
    rows = [("a,b;c", 'say "x"'), ("two\nlines", "a|b\tc")]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("x", "y"), *rows])
    assert stored(read(text.getvalue())) == rows
