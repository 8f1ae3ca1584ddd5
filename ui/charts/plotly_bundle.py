"""Plotly's script without the chart types that the app never draws, which are most of its bytes.

The script is a row of modules, `var name=define((exports,module)=>{...});`, and one module imports
another by calling `name()`. The last one registers every chart type. So it is enough to shorten
its list, and to keep the modules that it still reaches.
"""

import re
from importlib.resources import files

PLOTLY = files("plotly") / "package_data" / "plotly.min.js"

# Plotly draws any other type as "scatter", so a figure with a new type must add it here.
TRACE_TYPES = ("scatter", "bar", "heatmap", "contour", "scatter3d", "surface")

DEFINING_FUNCTION = re.compile(r"var ([\w$]+)=\([\w,]+\)=>\(\)=>")
REGISTERED = re.compile(r"\.register\(\[(.*?)\]\)")
CALL = re.compile(r"(?<![\w$.])([\w$]+)\(\)")
TRACE_TYPE = re.compile(r'moduleType:"trace",name:"(\w+)"')


def trimmed_plotly() -> str:
    script = PLOTLY.read_text(encoding="utf-8")
    # ES modules have a function of their own. Each stays in one piece with the module before it.
    define_es, define = map(re.escape, DEFINING_FUNCTION.findall(script)[:2])
    opening, *modules, last = re.split(rf"var (?=[\w$]+={define}\()", script)
    definition = re.compile(rf"(?:^|[ ,])([\w$]+)=(?:{define}|{define_es})\(")
    by_name = {name: module for module in modules for name in definition.findall(module)}

    [registered] = REGISTERED.findall(last)
    wanted = [
        f"{name}()"
        for name in CALL.findall(registered)
        if _trace_type(name, by_name) in TRACE_TYPES
    ]
    last = last.replace(registered, ",".join(wanted))
    reached = _reached_from(last, by_name)
    return "var ".join([opening, *(module for module in modules if module in reached), last])


def _trace_type(name: str, by_name: dict[str, str]) -> str | None:
    """A registered module only passes on the one that it imports, which states the type."""
    imported = CALL.findall(by_name[name])[0]
    found = TRACE_TYPE.search(by_name[imported])
    return found[1] if found else None


def _reached_from(start: str, by_name: dict[str, str]) -> set[str]:
    reached, waiting = set(), [start]
    while waiting:
        module = waiting.pop()
        if module not in reached:
            reached.add(module)
            waiting += [by_name[name] for name in CALL.findall(module) if name in by_name]
    return reached
