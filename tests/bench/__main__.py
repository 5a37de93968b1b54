"""Time the built site beside stock JupyterLite and bare Pyodide. See book/docs/speed.md."""

import argparse
import os
import platform
import sys
from collections import defaultdict
from functools import partial

from playwright.sync_api import sync_playwright

from petit_build.paths import ROOT
from tests.bench import report
from tests.bench.class_report import measure_class
from tests.bench.features import measure_features
from tests.bench.host import SlowHost
from tests.bench.rebuild import measure_rebuild
from tests.bench.stock import build_stock
from tests.bench.visits import (
    ADDRESSES,
    SDK_CELLS,
    measure_home,
    measure_sdk,
    measure_visits,
    measure_wear,
    new_profile,
)

# Each measure has a new browser profile.
REPEATED = {
    **{name: partial(measure_visits, subject=name) for name in ("lesson", "stock", "lite")},
    "home": measure_home,
}
# These take long, and the machine's noise is small beside their margins.
ONCE = {
    "bare": partial(measure_visits, subject="bare"),
    **{slug: partial(measure_sdk, slug=slug) for slug in SDK_CELLS},
    "wear": measure_wear,
    "features": measure_features,
    "class": measure_class,
}
PARTS = [*REPEATED, *ONCE, "rebuild"]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="visits per page (default: 5)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    samples = defaultdict(list)
    load = os.getloadavg()[0]

    def record(found):
        print({name: round(value, 3) for name, value in found.items()}, file=sys.stderr)
        for name, value in found.items():
            samples[name].append(value)

    host = SlowHost({"/ours": ROOT / "_site", "/stock": build_stock()})
    repeated = [part for part in REPEATED if part in options.only]
    once = [part for part in ONCE if part in options.only]
    with sync_playwright() as playwright:
        # Not timed: the host compresses each file the first time that it is asked for.
        host.is_slow = False
        with new_profile(playwright, host) as profile:
            browser = profile.context.browser.version
            for subject in ADDRESSES.keys() & options.only:
                profile.visit(ADDRESSES[subject])
        host.is_slow = True
        # Pages take turns, so that a change in the machine's load reaches them all.
        for part in repeated * options.runs + once:
            with new_profile(playwright, host) as profile:
                record((REPEATED | ONCE)[part](profile))
    host.stop()
    if "rebuild" in options.only:
        record(measure_rebuild())

    machine = f"{os.cpu_count()} {platform.machine()} cores, load {load:.1f} before the run"
    print(f"Chromium {browser}, {machine}. Medians of {options.runs} (least–most).")
    print(f"Measured once: {', '.join(once) or 'nothing'}.\n")
    tables = (report.visits_table, report.targets_table, report.features_table, report.build_table)
    print("\n".join(filter(None, (table(samples) for table in tables))))


main()
