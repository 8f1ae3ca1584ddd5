"""Reads the XML inside a workbook piece by piece, in little memory, whatever it holds."""

from collections.abc import Callable
from xml.parsers import expat
from zipfile import ZipFile

from core.steps import Steps

BYTES_PER_STEP = 2**16
LONGEST_TAG = 2**20
DEEPEST_NESTING = 100

# Called at an element's end with its tag, its parent's tag, its attributes and its text.
OnElement = Callable[[str, str, dict[str, str], str], None]


def read_elements(archive: ZipFile, path: str, on_element: OnElement) -> Steps[None]:
    open_elements: list[tuple[str, dict[str, str]]] = [("", {})]
    texts: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_elements.append((tag.rpartition(":")[2] if ":" in tag else tag, attributes))
        texts.clear()

    def end(_: str) -> None:
        tag, attributes = open_elements.pop()
        on_element(tag, open_elements[-1][0], attributes, "".join(texts))
        texts.clear()

    def refuse_entities(*_: object) -> None:
        raise ValueError("a workbook declares no document type")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = texts.append
    parser.StartDoctypeDeclHandler = refuse_entities
    size, done = archive.getinfo(path).file_size, 0
    with archive.open(path) as file:
        while piece := file.read(BYTES_PER_STEP):
            parser.Parse(piece)
            done += len(piece)
            # An unfinished tag is parsed again with each piece, which would take quadratic time.
            if done - parser.CurrentByteIndex > LONGEST_TAG:
                raise ValueError("a tag never ends")
            if len(open_elements) > DEEPEST_NESTING:
                raise ValueError("elements are nested too deeply")
            yield done / size
    parser.Parse(b"", True)
