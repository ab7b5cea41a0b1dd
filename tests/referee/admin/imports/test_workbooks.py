"""Workbooks, written here with the least XML that each format needs."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from referee.admin.imports import read_balances
from tests.referee.admin.imports.files import ANN, BO, CY, SERVER, reasons, refusal

ROWS = [["Chips"], ["user_id", "wallet", "bank"], [str(ANN), 1200.5, 300], [BO, 1, 1]]
ROWS += [[f"<@{CY}>", "1000000000000001 chips", 0]]
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def archive(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return content.getvalue()


def xlsx_rows(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def xlsx(**sheets):
    def relations(*targets):
        listed = (
            f'<Relationship Id="{n}" Type="{RELATIONS}/{k}" Target="{t}"/>' for n, k, t in targets
        )
        return f"<Relationships>{''.join(listed)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    listed = f"<sheets>{listed}</sheets>"
    return archive(
        {
            "_rels/.rels": relations(("book", "officeDocument", "xl/workbook.xml")),
            "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}">{listed}</workbook>',
            "xl/_rels/workbook.xml.rels": relations(
                *((name, "worksheet", f"worksheets/{name}.xml") for name in sheets)
            ),
        }
        | {
            f"xl/worksheets/{name}.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            for name, rows in sheets.items()
        }
    )


def ods(rows, row_attributes="", cell_attributes=""):
    def cell(value):
        kind = 'string" office:string-value' if isinstance(value, str) else 'float" office:value'
        content = f'office:value-type="{kind}="{escape(str(value))}"'
        return f"<table:table-cell {cell_attributes} {content}/>"

    table = "".join(
        f"<table:table-row {row_attributes}>{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="One">{table}</table:table>',
        }
    )


@pytest.mark.parametrize(
    "content",
    [xlsx(Notes=xlsx_rows([["a", 1]]), Bank=xlsx_rows(ROWS)), ods(ROWS)],
    ids=["xlsx", "ods"],
)
def test_a_workbook_is_read_and_an_id_stored_as_a_number_is_not_trusted(content):
    file = read_balances(content, SERVER)
    assert file.balances == {ANN: 1500, CY: 10**15 + 1}
    [reason] = reasons(file)
    assert reason.startswith("Row 4:")
    assert "saved as a number" in reason


def test_two_sheets_of_balances_are_named():
    assert "May.wallet, May.bank, June.wallet, June.bank" in refusal(
        xlsx(May=xlsx_rows(ROWS), June=xlsx_rows(ROWS))
    )


UNUSABLE = {
    "cut short": xlsx(One=xlsx_rows(ROWS))[:300],
    "another archive": archive({"a.csv": "id,chips"}),
    "far corners": xlsx(One='<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'),
    "repeats": ods(
        [[1]], 'table:number-rows-repeated="6000"', 'table:number-columns-repeated="16000"'
    ),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_a_damaged_or_vast_workbook_is_refused(kind):
    assert "Save the sheet with the balances as CSV" in refusal(UNUSABLE[kind])
