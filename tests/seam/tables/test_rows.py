import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.tables import (
    BadRow,
    Columns,
    Row,
    UnreadableFile,
    delimited,
    grids,
    is_blank,
    json_rows,
    read_rows,
    workbooks,
)
from seam.tables.rows import MAX_ROW_CHARS
from tests.support.workbooks import open_document, workbook

COLUMNS = Columns({"title": ["job title"], "company": ["employer"], "notes": []}, required="title")
TWO = [{"title": "Chef", "company": "Café Léon"}, {"title": "Nurse", "company": "Ward; 7"}]
GRID = [["Title", "Employer"], *(list(row.values()) for row in TWO)]


def read(content, name="file"):
    rows = list(read_rows(io.BytesIO(content.encode() if isinstance(content, str) else content), name, COLUMNS))
    return [row.values for row in rows if isinstance(row, Row)], [str(row) for row in rows if isinstance(row, BadRow)]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "content",
    [
        "title,company\nChef,Café Léon\nNurse,Ward; 7",
        '\ufeffJob Title ;EMPLOYER\r\nChef;Café Léon\r\n;\r\nNurse;"Ward; 7"\r\n',
        "company\ttitle\rCafé Léon\tChef\rWard; 7\tNurse\r",
        'sep=|\nMy "jobs" list\n\ntitle|company (name)|\nChef| Café Léon|\nNurse| Ward; 7|\nTotal|2|\n',
        "title,company\nChef,Café Léon\ntitle,company\nNurse,Ward; 7\n",
        "```csv\ntitle,company,notes\nChef,Café Léon,\nNurse,Ward; 7,\n```\n",
        json.dumps(TWO),
        json.dumps(TWO, indent=2),
        '{"jobs": [\n' + ",\n".join(map(json.dumps, TWO)) + "\n]}",
        json.dumps({"title": "Export", "tags": ["a"], "pages": [{"n": 1}], "data": {"jobs": TWO}, "total": 2}),
        "\n".join(map(json.dumps, TWO)) + "\n\n",
        "\n".join(json.dumps(row, indent=2) for row in TWO),
        json.dumps([row | {"notes": float("nan")} for row in TWO]),
        "\n".join(json.dumps(row | {"notes": float("nan")}) for row in TWO),
        workbook(Notes=[["Title", "My jobs"], ["By", "me"]], Jobs=[["Jobs of 2026"], [], *GRID]),
        workbook(First=GRID[:2], Second=GRID[::2]),
    ],
    ids=lambda content: ascii(content[:20]),
)
def test_every_form_of_a_table_gives_the_same_rows(content, pack):
    assert read(pack(content.encode() if isinstance(content, str) else content)) == (TWO, [])


@pytest.mark.parametrize(
    ("name", "middle", "cause"),
    [
        ("a.csv", b"Cook,Soup, Inc,x", "line 3: it has 4 values for 3 columns"),
        ("a.csv", b'Cook,"Soup Inc,x', "line 3: a quote is not closed"),
        ("a.csv", b"Cook,Caf\xe9,x", "line 3: it is not UTF-8"),
        ("a.csv", b"Cook,Soup," + b"x" * MAX_ROW_CHARS, "line 3: it is longer than the limit"),
        ("a.jsonl", b'{"title": "Cook', "line 2: it is not valid JSON"),
        ("a.jsonl", b"[" * 50_000, "line 2: it is not valid JSON"),
        ("a.jsonl", b"7", "line 2: it is not a JSON object"),
        ("a.jsonl", b'{"title": "Caf\xe9"}', "line 2: it is not UTF-8"),
        ("a.json", b'{"title": Cook, "notes": "} ]"}', "line 2: it is not valid JSON"),
        ("a.json", b'{"title": "Caf\xe9"}', "line 2: it is not UTF-8"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_row_is_named_and_costs_no_other(name, middle, cause):
    first, last = (json.dumps(row).encode() for row in TWO)
    content = {
        "a.csv": "title,company,notes\nChef,Café Léon,\n".encode() + middle + b"\nNurse,Ward; 7,\n",
        "a.jsonl": b"\n".join([first, middle, last]),
        "a.json": b"[" + b",\n".join([first, middle, last]) + b"]",
    }[name]
    rows, (bad,) = read(content, name)
    assert rows == TWO and bad.startswith(cause)


def test_the_text_of_a_broken_row_is_not_taken_for_rows():
    rows, bad = read('title,company,notes\nCook,Soup,"Make soup\nand bread, daily\nin 12" pans"\nChef,Inn,\n')
    assert rows == [{"title": "Chef", "company": "Inn"}] and bad[0].startswith("line 2")


def test_a_sheets_rows_keep_their_numbers():
    content = workbook(Jobs={"B3": "title", "B4": "Chef", "B6": "Nurse"})
    assert [row.where for row in read_rows(io.BytesIO(content), "a.xlsx", COLUMNS)] == ["row 4", "row 6"]


def test_a_file_that_breaks_off_gives_what_came_before():
    rows = [{"title": f"Job {number}"} for number in range(20_000)]
    for content in (json.dumps(rows).encode(), gzip.compress("\n".join(map(json.dumps, rows)).encode())):
        found, (bad,) = read(content[: len(content) // 2])
        assert found and found == rows[: len(found)] and bad.endswith("the rest cannot be read")


def test_a_document_larger_than_its_window_is_read_whole(monkeypatch):
    monkeypatch.setattr(json_rows, "MAX_ROW_CHARS", 64)
    assert read(json.dumps({"jobs": TWO * 100}, indent=1)) == (TWO * 100, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"name,age\nAda,36", "no column is named 'title'"),
        ("title,company".encode("utf-16"), "not UTF-8"),
        (b"PK\x03\x04 and no more", "not a workbook"),
        (b"\x1f\x8b and no more", "gzip"),
        (workbook(Jobs={"A1": "title", "XFD1048576": "far"}), "more than 30,000,000 cells"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unreadable_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        open_document(("title", 1, 1), ("x", 200, 10)),
        open_document(("title", 1, 1), ("x", 90_000, 1_000)),
        open_document(("title", 1, 1), ("x", 1_000_000, 16_000)),
        open_document(("title", 1, 1), ("x" * 500_000, 999, 1)),
        workbook(First={"A1": "title", "A600": "x"}, Second={"A1": "title", "A600": "x"}),
    ],
    ids=["a few too many", "repeated", "repeated past the parser's limit", "a long text repeated", "two sheets"],
)
def test_a_small_workbook_that_stands_for_too_much_is_refused(content):
    with pytest.raises(UnreadableFile, match="more than 1,000 cells"):
        list(read_rows(io.BytesIO(content), "file", COLUMNS, max_cells=1_000))


def test_a_sheets_empty_rest_does_not_count():
    assert read(open_document(("title", 1, 1), ("Chef", 1, 1), ("", 1_048_574, 16_384))) == ([{"title": "Chef"}], [])


def test_a_sheets_row_has_the_limit_of_any_other():
    rows, (bad,) = read(workbook(Jobs=[*GRID, ["Cook", "x" * MAX_ROW_CHARS]]))
    assert rows == TWO and bad.startswith("row 4: it is longer than the limit")


def test_comments_between_json_lines_are_skipped():
    assert read("\n".join(["```json", "// export", *map(json.dumps, TWO), "```"]), "a.jsonl") == (TWO, [])


@pytest.mark.parametrize(
    ("module", "limit", "content", "cause"),
    [
        (workbooks, "MAX_BYTES", gzip.compress(b"PK\3\4" + bytes(10_000)), "more than 100 bytes"),
        (delimited, "MAX_LINE_CHARS", gzip.compress(b"x" * 3 * MAX_ROW_CHARS), "a line of more than 100 characters"),
    ],
    ids=["workbook", "line"],
)
def test_gzip_is_not_unpacked_past_a_limit(monkeypatch, module, limit, content, cause):
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_reading_ends_where_a_file_holds_no_more_rows(monkeypatch):
    monkeypatch.setattr(grids, "MAX_SKIPPED", 100)
    monkeypatch.setattr(json_rows, "MAX_AROUND", 100)
    assert read("title\n" + "Chef\n\n" * 200) == ([{"title": "Chef"}] * 200, [])
    assert read('{"title": "Chef"} ' * 200 + "\n") == ([{"title": "Chef"}] * 200, [])
    for content in ("title\nChef" + "\n" * 200, json.dumps({"jobs": [{"title": "Chef"}], "ids": [0] * 200})):
        rows, (bad,) = read(content)
        assert rows == [{"title": "Chef"}] and "more than 100" in bad


CELL = st.text(st.characters(codec="utf-8", exclude_characters="\r"), min_size=1).map(lambda text: f"_{text}")


@given(st.lists(st.tuples(CELL, CELL).filter(lambda row: not any(map(is_blank, row)))), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_wrote_is_read_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("title", "notes"), *rows])
    assert read(text.getvalue()) == ([{"title": title, "notes": notes} for title, notes in rows], [])


@given(
    st.lists(st.sampled_from([*'{}[]",:\n\\ 1\0', '"title"', "title", "//"])), st.sampled_from(["", ".json", ".jsonl"])
)
def test_any_text_gives_rows_or_a_named_refusal(pieces, suffix):
    try:
        rows, _ = read("".join(pieces), f"a{suffix}")
    except UnreadableFile as refusal:
        rows = [] if str(refusal) else None
    assert all(row.keys() <= {"title"} for row in rows)
