"""A visitor's file, and the choices that lead from it to a dataset. Workers do the reading."""

from dataclasses import dataclass

from core.lessons.own_data.settings import OwnDataSettings
from core.tables.load import (
    Loaded,
    Reading,
    Selection,
    Table,
    choose,
    load,
    seconds_to_choose,
    seconds_to_load,
)
from jobs.computation import Computation
from jobs.request import Priority
from ui.workspace.state import LessonState

State = LessonState[OwnDataSettings]

WORK = "reading"
BYTES_PER_SECOND_OF_READING = 4e6
MOST_BYTES_FOR_A_TABLE = 120e6


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes
    reading: Reading
    preset: str | None = None  # that an example opens with


class Upload:
    """What is in place stays so until its successor has been read."""

    def __init__(self) -> None:
        self.file: File | None = None
        self.table: Table | None = None
        self.selection: Selection | None = None
        self.newcomer: File | None = None  # being read, or refused and open to another reading
        self.refusal = ""
        self.files_received = 0
        self._work: Computation[Loaded] | Computation[Selection] | None = None
        self._before_any_table: OwnDataSettings | None = None
        self._starting_settings: OwnDataSettings | None = None

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def receive(self, state: State, file: File) -> None:
        self.files_received += 1
        self.newcomer, self.refusal = file, ""
        seconds = seconds_to_load(file.content)
        size = int(min(seconds * BYTES_PER_SECOND_OF_READING, MOST_BYTES_FOR_A_TABLE))
        work = Computation(
            load,
            file.content,
            file.reading,
            seconds=seconds,
            private=True,
            bytes_needed=size,
            key=file,
        )
        self._work = state.claims.compute(WORK, work, Priority.QUICK)

    def choose(
        self,
        state: State,
        target: str,
        features: tuple[str, ...] | None = None,
        classify: bool | None = None,
    ) -> None:
        assert self.table
        self.newcomer, self.refusal = None, ""
        work = Computation(
            choose,
            *(self.table, target, features, classify),
            seconds=seconds_to_choose(self.table),
            private=True,
            bytes_needed=self.table.size_in_bytes,
        )
        self._work = state.claims.compute(WORK, work, Priority.QUICK)

    def take_result(self, state: State) -> None:
        work = self._work
        if work and not work.over and state.claims.get(WORK) is None:  # it was cancelled
            self._work = self.newcomer = None
        if not (work and work.over):
            return
        self._work = None
        if isinstance(work.result, Loaded):
            self._take_table(state, work.result)
        elif work.result:
            state.claims.rename(WORK, "selection")
            self._take_selection(state, work.result, is_new_table=False)
        else:
            state.claims.release(WORK)
            self.refusal = (
                f"{self.newcomer.name}: {work.failure}" if self.newcomer else str(work.failure)
            )

    def _take_table(self, state: State, loaded: Loaded) -> None:
        assert self.newcomer
        is_new = self.file is None or self.file.content != self.newcomer.content
        if is_new:
            state.tested = []  # another table has a test set of its own
        # Choosing an example again brings its settings back. Reading it another way does not.
        is_new |= bool(self.newcomer.preset) and self.newcomer.reading == Reading()
        self.file, self.newcomer, self.table = self.newcomer, None, loaded.table
        state.claims.rename(WORK, "table")  # the claim is what makes its memory count
        state.claims.release("selection")
        self._take_selection(state, loaded.selection, is_new)

    def _take_selection(self, state: State, selection: Selection, is_new_table: bool) -> None:
        """Curves of another table would be lies about this one, and so would its tuning."""
        self.selection = selection
        untabled = state.settings.replace(table=None)
        self._before_any_table = self._before_any_table or untabled
        state.forget_runs()
        state.attach(table=selection.dataset)
        if not (is_new_table or untabled == self._starting_settings):
            return
        start = self._before_any_table
        if self.file and self.file.preset:
            start = state.keeping_hidden(state.lesson.presets[self.file.preset])
        settings, notices = start.replace(table=selection.dataset), list[str]()
        if selection.dataset and state.lesson.preset_of(settings):
            settings, notices = state.lesson.starting_settings(settings)
        if self._starting_settings is None:  # the first table is for the link's own comparison
            state.update(settings=settings)
        else:
            state.update(settings=settings, kept=(), luck=False)
        state.notices, self._starting_settings = notices, settings.replace(table=None)
