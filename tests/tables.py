"""Small tables as people save them. All of LINES hold five points on y = 2x + 1."""

import io

import openpyxl

from core.steps import finish
from core.tables.load import Reading, load

POINTS = [(0.5, 2), (2.25, 5.5), (3, 7), (1250.5, 2502), (-4, -7)]
CLEAN = "dose,effect\n" + "".join(f"{x},{y}\n" for x, y in POINTS)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def dataset_of(content):
    return finish(load(content, Reading())).selection.dataset


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


LINES = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": GERMAN.replace("dose", "Quantité")
    .replace("effect", "Réaction")
    .replace("\n", "\r\n")
    .encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "grouped": CLEAN.replace("1250.5", '"1,250.5"').replace("2502", '"2,502"').encode(),
    "grouped in german": GERMAN.replace("1250,5", "1.250,5").replace("2502", "2.502").encode(),
    "grouped by spaces": GERMAN.replace("1250", "1\u202f250").replace("-", "−").encode(),
    "aligned with spaces": CLEAN.replace(",", "    ").replace("\n", "\n  ").encode(),
    "stray spaces": CLEAN.replace(",", " , ").encode(),
    "title": ("Trial 7, second week\n\n" + CLEAN.replace("\n3,", "\n,\n\n3,") + ",\n").encode(),
    "export details": ("Exported by,lab\nRows,5\n\n" + CLEAN).encode(),
    "no header": CLEAN.split("\n", 1)[1].encode(),
    "total": (CLEAN + "Total,2509.5\n").encode(),
    "gaps": (CLEAN + "8,NA\n,3\n9,#DIV/0!\n").encode(),
    "row numbers": (
        ",dose,effect\n" + "".join(f"{i},{x},{y}\n" for i, (x, y) in enumerate(POINTS))
    ).encode(),
    "remarks": CLEAN.replace("effect", "effect,remarks").replace(",7", ",7,spilt").encode(),
    "markdown": (
        "|dose|effect|\n|---|---|\n" + "".join(f"| {x} | {y} |\n" for x, y in POINTS)
    ).encode(),
    "workbook": workbook(Cover=[["Read me"]], Data=[["Trial"], [], ["dose", "effect"], *POINTS]),
}

HOUSES = b"area,price\n40,130000\n71,207500\n95,267500\n133,362500\n160,430000\n"
NAMES = ["<i>wide</i>", "$a$ **b**"]
LABELS = ["=2+2", "![i](i.png)", '"""); raise SystemExit #']
QUOTED = ['"' + label.replace('"', '""') + '"' for label in LABELS]
HOSTILE = (
    f"ID,{NAMES[0]},{NAMES[1]},kind\n"
    + "".join(
        f"{100 + 7 * i},{2 * (i % 3) + i / 50},{i % 3 - i / 70},{QUOTED[i % 3]}\n"
        for i in range(30)
    )
).encode()
MIXED = (
    "town,rooms,rent\n"
    + "".join(
        f"{'ABC'[i % 3]},{1 + i % 5},{300 + 90 * (i % 5) + 50 * (i % 3) + i % 7}\n"
        for i in range(70)
    )
).encode()
