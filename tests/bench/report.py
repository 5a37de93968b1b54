"""The benchmark's Markdown tables. A row appears if its figures were measured."""

from contextlib import suppress
from statistics import median

SUBJECTS = {
    "lesson": "our lesson page",
    "lite": "our JupyterLite REPL",
    "stock": "stock JupyterLite REPL",
    "bare": "bare Pyodide in a worker",
}


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n" if rows else ""


def visits_table(samples):
    def seconds(name):
        values = samples[name]
        return f"{median(values):.2f} s ({min(values):.2f}–{max(values):.2f})"

    rows = [
        [
            label,
            seconds(f"{subject} first"),
            f"{median(samples[f'{subject} first MB']):.1f} MB",
            seconds(f"{subject} return"),
            f"{median(samples[f'{subject} memory']):.0f} MB",
        ]
        for subject, label in SUBJECTS.items()
        if f"{subject} first" in samples
    ]
    return table(["", "first visit", "fetched by then", "return visit", "memory"], rows)


def targets_table(samples):
    m = {name: median(values) for name, values in samples.items()}
    rows = []

    def row(measure, figure, shown, *, at_least=None, at_most=None):
        with suppress(KeyError):
            value = figure()
            met = value >= at_least if at_most is None else value <= at_most
            target = f"≤ {shown.format(at_most)}" if at_least is None else None
            target = target or f"≥ {shown.format(at_least)}"
            rows.append([measure, shown.format(value), target, "yes" if met else "**no**"])

    def ratio(measure, top, bottom, **target):
        row(measure, lambda: m[top] / m[bottom], "{:.2f}×", **target)

    def plain(measure, name, scale, unit, at_most):
        row(measure, lambda: m[name] * scale, f"{{:.3g}} {unit}".strip(), at_most=at_most)

    ratio("lesson 1 after the home page: faster than stock", "stock first", "home", at_least=8)
    ratio("first visit: faster than stock", "stock first", "lesson first", at_least=3.2)
    plain("first visit: fetched by the first output", "lesson first MB", 1, "MB", 8.5)
    ratio("return visit: faster than stock", "stock return", "lesson return", at_least=10)
    ratio("return visit: faster than bare Pyodide", "bare return", "lesson return", at_least=1)
    ratio("next lesson: faster than stock", "stock return", "lesson next", at_least=6)
    ratio("next lesson: faster than bare Pyodide", "bare return", "lesson next", at_least=1)
    plain("text readable", "lesson text", 1, "s", 1)
    plain("text readable: fetched by then", "lesson text MB", 1000, "kB", 300)
    plain("layout shift until the first output", "lesson shift", 1, "", 0)
    row("Run after reading", lambda: m["lesson run"] * 1000, "{:.0f} ms", at_most=100)
    row("Check", lambda: m["lesson check"] * 1000, "{:.0f} ms", at_most=300)
    ratio("Stop to next output, over a return visit", "lesson stop", "lesson return", at_most=1)
    ratio("our JupyterLite, return: faster than stock", "stock return", "lite return", at_least=5)
    # A tenth of what each took when the click fetched the SDK.
    row("lesson 13: first request", lambda: m["13-sdks"] * 1000, "{:.0f} ms", at_most=330)
    row("lesson 14: first request", lambda: m["14-agno"] * 1000, "{:.0f} ms", at_most=250)
    ratio("memory, over stock's", "lesson memory", "stock memory", at_most=1)
    ratio("memory after 200 runs and 20 restarts, over before", "wear 1", "wear 0", at_most=1.1)
    ratio("memory after as many again, over the first round", "wear 2", "wear 1", at_most=1.1)
    ratio(
        "class report: a file, over a start and its checks",
        "class file",
        "class alone",
        at_most=1.3,
    )
    ratio("rebuild after editing a lesson, over a full build", "rebuild", "full build", at_most=0.2)
    return table(["measure", "median", "target", "met"], rows)


def features_table(samples):
    sizes = {}
    for key in samples:
        if key[0] == "feature" and key[3] == "wall":
            sizes.setdefault(key[1], []).append(key[2])

    def cost(name, size):
        wall, cpu = (median(samples["feature", name, size, clock]) for clock in ("wall", "cpu"))
        return f"{wall * 1000:.0f} ms ({cpu * 1000:.0f})"

    rows = [
        [name.format(n=usual), cost(name, usual), cost(name, larger[0]) if larger else ""]
        for name, (usual, *larger) in sizes.items()
    ]
    return table(["feature", "time (processor time)", "at ten times the size"], rows)


def build_table(samples):
    labels = {
        "full build": "full build, empty cache",
        "notebooks": "`make notebooks` for the edited lesson",
        "rebuild": "`make site` after that",
    }
    rows = [[labels[name], f"{median(samples[name]):.1f} s"] for name in labels if name in samples]
    return table(["build", "time"], rows)
