"""A visitor's file, and the choices that lead from it to a dataset."""

from core.tables.dataset import Dataset, default_target, select, unsuited_columns
from core.tables.sheet import Reading, TableError
from core.tables.table import Table, read_table


class Upload:
    """`error` says why a stage is missing."""

    def __init__(self) -> None:
        self.name, self.content, self.reading = "", b"", Reading()
        self.table: Table | None = None
        self.dataset: Dataset | None = None
        self.error: str = ""
        self.target, self.features, self.classify = "", list[str](), False
        self.unsuited: dict[str, str] = {}
        self.left_out: dict[int, str] = {}
        self.sheet_names: list[str] = []
        self.files_received = 0

    def receive(self, name: str, content: bytes, reading: Reading | None = None) -> None:
        self.name, self.content, self.sheet_names = name, content, []
        self.files_received += 1
        self.read(reading or Reading())

    def read(self, reading: Reading) -> None:
        self.reading, self.table, self.dataset = reading, None, None
        try:
            self.table = read_table(self.content, reading)
        except TableError as error:
            self.error = str(error)
            return
        self.sheet_names = self.table.sheet_names
        self.choose_target(default_target(self.table))

    def choose_target(self, target: str) -> None:
        assert self.table
        self.target, self.unsuited = target, unsuited_columns(self.table, target)
        features = [name for name in self.table.columns if name not in (target, *self.unsuited)]
        self.choose(features, classify=not self.table.columns[target].is_numeric)

    def choose(self, features: list[str], classify: bool) -> None:
        assert self.table
        self.features, self.classify, self.dataset, self.error = features, classify, None, ""
        try:
            self.dataset, self.left_out = select(self.table, self.target, features, classify)
        except TableError as error:
            self.error = str(error)
