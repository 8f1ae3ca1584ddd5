"""From the bytes of an .xlsx workbook to the rows of one sheet.

openpyxl cannot pause while it opens a workbook, and when it streams a sheet it tells neither
merged cells nor unsaved formulas. So the XML is walked here, and openpyxl interprets it.
"""

import io
import posixpath
from collections import defaultdict
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS

from core.steps import InputError, Steps, part
from core.tables.sheet import MOST_UNPACKED_BYTES, Row, Sheet
from core.tables.worksheet import NumberStyle, SharedTexts, Worksheet, number_style
from core.tables.xml_parts import read_elements

MOST_PARTS = 5000
MOST_SETTINGS = 200_000
ZIP_ENTRY = b"PK\x01\x02"

Settings = dict[str, list[dict[str, str]]]  # "parent/tag" → the attributes of each


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def most_unpacked_bytes(content: bytes) -> int:
    """Only a small and plain archive is opened, so that asking costs next to nothing."""
    if len(content) > 500_000 or content.count(ZIP_ENTRY) > 100:
        return MOST_UNPACKED_BYTES
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            return min(_unpacked_bytes(archive), MOST_UNPACKED_BYTES)
    except Exception:  # reading it will fail just as quickly, and say why
        return len(content)


def read_workbook(content: bytes, wanted: str | None) -> Steps[Sheet]:
    try:
        if content.count(ZIP_ENTRY) > MOST_PARTS:
            raise InputError(f"The workbook has more than the limit of {MOST_PARTS:,} parts.")
        with ZipFile(io.BytesIO(content)) as archive:
            if _unpacked_bytes(archive) > MOST_UNPACKED_BYTES:
                limit = MOST_UNPACKED_BYTES // 2**20
                raise InputError(f"The workbook unpacks to more than the limit of {limit} MB.")
            if {entry.compress_type for entry in archive.infolist()} - {ZIP_STORED, ZIP_DEFLATED}:
                raise ValueError("other methods of compression unpack without a limit")
            return (yield from _read(archive, wanted))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged workbook fails in any of a dozen ways
        raise InputError(
            "The file is damaged or no .xlsx workbook. Save it as .xlsx or CSV."
        ) from error


def _unpacked_bytes(archive: ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def _read(archive: ZipFile, wanted: str | None) -> Steps[Sheet]:
    book_path = (yield from _links(archive, ""))["officeDocument"]
    links = yield from _links(archive, book_path)
    book = yield from _settings(archive, book_path, "sheets", "workbook")
    paths = _visible_sheets(book, links)
    styles = (yield from _number_styles(archive, links["styles"])) if "styles" in links else {}

    names = [wanted] if wanted in paths else list(paths)
    texts, texts_path = SharedTexts(), links.get("sharedStrings")
    done = archive.getinfo(texts_path).file_size if texts_path else 0
    total = 1 + done + sum(archive.getinfo(paths[name]).file_size for name in names)
    if texts_path:
        yield from part(read_elements(archive, texts_path, texts.on_element), 0, done / total)

    counts_from_1904 = _is_set(book["workbook/workbookPr"], "date1904")
    is_uncalculated = _is_set(book["workbook/calcPr"], "fullCalcOnLoad")
    best_name, best_rows = names[0], list[Row]()
    for name in names:
        sheet = Worksheet(texts.texts, styles, counts_from_1904)
        start, done = done, done + archive.getinfo(paths[name]).file_size
        steps = sheet.read(archive, paths[name], is_uncalculated)
        rows = yield from part(steps, start / total, done / total)
        # A cover sheet has nothing that looks like a table.
        is_table = sum(len(row.filled) > 1 for row in rows[:50]) > 2
        if is_table or _width(rows) > _width(best_rows):
            best_name, best_rows = name, rows
        if is_table:
            break
    return Sheet(best_rows, f"the sheet “{best_name}”", sheet_names=list(paths))


def _width(rows: list[Row]) -> int:
    return max((len(row.filled) for row in rows[:50]), default=0)


def _is_set(elements: list[dict[str, str]], attribute: str) -> bool:
    return any(element.get(attribute) in ("1", "true") for element in elements)


def _settings(archive: ZipFile, path: str, *parents: str) -> Steps[Settings]:
    """The children of these elements."""
    found: Settings = defaultdict(list)
    amount = 0

    def keep(tag: str, parent: str, attributes: dict[str, str], text: str) -> None:
        nonlocal amount
        if parent in parents:
            found[f"{parent}/{tag}"].append(attributes)
            amount += 1 + len(attributes)
            if amount > 10 * MOST_SETTINGS or len(found[f"{parent}/{tag}"]) > MOST_SETTINGS:
                raise ValueError("more settings than a spreadsheet writes")

    yield from part(read_elements(archive, path, keep), 0, 0)
    return found


def _links(archive: ZipFile, path: str) -> Steps[dict[str, str]]:
    """The paths of the parts that this part refers to, by their ids and by their kinds."""
    folder, name = posixpath.split(path)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = (yield from _settings(archive, listing, "Relationships"))["Relationships/Relationship"]
    paths = {}
    for link in links[:MOST_PARTS]:
        kind = posixpath.basename(link["Type"])
        if kind != "chartsheet":
            target = posixpath.normpath(posixpath.join("/", folder, link["Target"]))
            paths[link["Id"]] = paths[kind] = target.lstrip("/")
    return paths


def _visible_sheets(book: Settings, links: dict[str, str]) -> dict[str, str]:
    """Name → path. A part that goes by many names is read once."""
    names: dict[str, str] = {}
    for sheet in book["sheets/sheet"][:MOST_PARTS]:
        link = next((value for key, value in sheet.items() if key.endswith(":id")), "")
        if link in links and sheet.get("state", "visible") == "visible":
            names.setdefault(links[link], sheet["name"][:60])
    return {name: path for path, name in names.items()}


def _number_styles(archive: ZipFile, path: str) -> Steps[dict[str, NumberStyle]]:
    """How a number is shown, for each style that a cell can name."""
    settings = yield from _settings(archive, path, "numFmts", "cellXfs")
    formats = {str(key): number_style(code) for key, code in BUILTIN_FORMATS.items()}
    for i, custom in enumerate(settings["numFmts/numFmt"]):
        formats[custom["numFmtId"]] = number_style(custom.get("formatCode", "")[:255])
        if i % 100 == 99:
            yield 0
    return {
        str(i): formats.get(style.get("numFmtId", "0"), "number")
        for i, style in enumerate(settings["cellXfs/xf"])
    }
