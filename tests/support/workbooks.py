"""Small xlsx and ods files."""

import io
import zipfile
from xml.sax.saxutils import escape

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(**sheets):
    """Each sheet is a list of rows from A1, or a dict of cells by reference."""
    content = io.BytesIO()
    numbered = list(enumerate(sheets, 1))
    tabs = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>' for n, name in numbered)
    links = "".join(
        f'<Relationship Id="s{n}" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>' for n, _ in numbered
    )
    root = f'<Relationship Id="w" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{_RELATIONS}"><sheets>{tabs}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for n, name in numbered:
            archive.writestr(f"xl/worksheets/sheet{n}.xml", _sheet(sheets[name]))
    return content.getvalue()


def _sheet(cells):
    if isinstance(cells, list):
        cells = {f"{chr(65 + x)}{y}": value for y, row in enumerate(cells, 1) for x, value in enumerate(row)}
    xml = "".join(
        f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        if isinstance(value, str)
        else f'<c r="{place}"><v>{value}</v></c>'
        for place, value in cells.items()
    )
    return f"<worksheet><sheetData><row>{xml}</row></sheetData></worksheet>"


def open_document(*rows):
    """Each row is a text, and how often it is repeated down and across."""
    xml = "".join(
        f'<table:table-row table:number-rows-repeated="{down}">'
        f'<table:table-cell table:number-columns-repeated="{across}"'
        + (f' office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>' if text else "/>")
        + "</table:table-row>"
        for text, down, across in rows
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Jobs">{xml}</table:table>')
    return content.getvalue()
