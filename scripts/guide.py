"""Writes the lectures into the teacher's guide, from the same file that the app reads."""

from pathlib import Path

from core.lessons.catalog import LESSONS
from ui.workspace.lectures import LECTURES, Lecture
from ui.workspace.tasks import task_at

GUIDE = Path(__file__).parent.parent / "docs" / "teaching.md"
START, END = "<!-- written by scripts/guide.py -->\n", "<!-- end of the lectures -->\n"
HOME = "http://localhost:8501"


def with_lectures(guide: str) -> str:
    before, after = guide.partition(START)[0], guide.partition(END)[2]
    return before + START + "\n".join(map(_section, LECTURES)) + END + after


def _section(lecture: Lecture) -> str:
    lines = [f"## Lecture {lecture.number}: {lecture.title}", ""]
    lines += ["| Minute | Open | Ask the room | Do | The class sees |", "|---|---|---|---|---|"]
    for position, step in enumerate(lecture.steps):
        lesson = LESSONS[step.lesson]
        title = lesson.tasks[step.task].title if step.task else step.preset or lesson.title
        cells = [lecture.minutes_of(position), f"[{title}]({HOME}/{step.link})", step.question]
        lines.append(f"| {' | '.join([*cells, step.do, step.sees])} |")
    tasks = "; ".join(f"“{found[1].title}”" for found in map(task_at, lecture.homework) if found)
    return "\n".join([*lines, "", f"[Homework]({HOME}/?set={lecture.homework_set}): {tasks}.", ""])


if __name__ == "__main__":
    GUIDE.write_text(with_lectures(GUIDE.read_text(encoding="utf-8")), encoding="utf-8")
