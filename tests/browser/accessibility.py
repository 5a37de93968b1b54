"""What axe finds wrong with a page, and whether the page scrolls sideways."""

from petit_build.paths import LITE

AXE = LITE / "node_modules" / "axe-core" / "axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def axe_violations(page):
    """One line for each element at fault: WCAG 2.2 AA, and axe's own good practices."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    violations = page.evaluate(
        "async runOnly => (await axe.run({runOnly, resultTypes: ['violations']})).violations", RULES
    )
    return [
        f"{violation['id']}: {node['html'][:120]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]


def sideways_scroll(page):
    """By how many pixels the page is wider than the window."""
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
