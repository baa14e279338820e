"""Files for the importer, and what it says of one that it refuses."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing
from xml.sax.saxutils import escape

import pytest

from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.screens import faults

_EXCEL = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def refused(cause):
    """Expect a refusal in the block, whose words match this pattern."""
    return pytest.raises(BadImport, check=lambda bad: bool(re.search(cause, faults.cause(bad))))


def notes(parsed):
    return [faults.NOTES[kind](number=count) for kind, count in parsed.notes.items()]


def chosen(parsed, what, are=True):
    """The tables or columns in one menu that were read, or else those that were not."""
    return [each.name or each.number for each in parsed.menus[what] if each.chosen == are]


def sqlite(script):
    with closing(sqlite3.connect(":memory:")) as theirs:
        theirs.executescript(script)
        return theirs.serialize()


def xlsx(**sheets):
    """An Excel workbook. Each sheet is a list of rows, or its own XML."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def links(kind, targets):
        each = (f'<Relationship Id="{k}" Type="{_LINKS}/{kind}" Target="{v}"/>' for k, v in targets)
        return f"<Relationships {_PACKAGE}>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{s}" sheetId="{n}" r:id="{s}"/>' for n, s in enumerate(sheets))
    parts = {
        "_rels/.rels": links("officeDocument", [("book", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook {_EXCEL} xmlns:r="{_LINKS}"><sheets>{listed}</sheets>'
        "</workbook>",
        "xl/_rels/workbook.xml.rels": links(
            "worksheet", [(name, f"worksheets/{name}.xml") for name in sheets]
        ),
    }
    for name, rows in sheets.items():
        xml = rows if isinstance(rows, str) else _rows("row", cell, rows)
        parts[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet {_EXCEL}><sheetData>{xml}</sheetData></worksheet>"
        )
    return _zipped(parts)


def ods(**sheets):
    """A LibreOffice workbook. Each sheet is a list of rows, or its own XML."""

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}">'
        f"{rows if isinstance(rows, str) else _rows('table:table-row', cell, rows)}</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{each}="{_OASIS}:{each}:1.0"' for each in ("office", "table", "text"))
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_OASIS}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def _rows(tag, cell, rows):
    return "".join(f"<{tag}>{''.join(map(cell, row))}</{tag}>" for row in rows)


def _zipped(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text, None if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return content.getvalue()
