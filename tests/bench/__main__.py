"""Time the built site beside stock JupyterLite and bare Pyodide. See book/docs/speed.md."""

import argparse
import os
import platform
import sys
from collections import defaultdict

from playwright.sync_api import sync_playwright

from petit_build.paths import ROOT
from tests.bench import report
from tests.bench.features import measure_features
from tests.bench.host import SlowHost
from tests.bench.rebuild import measure_rebuild
from tests.bench.stock import build_stock
from tests.bench.visits import ADDRESSES, measure_visits, measure_wear, new_profile

PARTS = [*ADDRESSES, "wear", "features", "rebuild"]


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
    subjects = [subject for subject in ADDRESSES if subject in options.only]
    with sync_playwright() as playwright:
        # Not timed: the host compresses each file the first time that it is asked for.
        with new_profile(playwright, host) as profile:
            browser = profile.context.browser.version
            for subject in subjects:
                profile.visit(ADDRESSES[subject])
        # Pages take turns, so that a change in the machine's load reaches them all.
        for subject in subjects * options.runs:
            with new_profile(playwright, host) as profile:
                record(measure_visits(profile, subject))
        if "wear" in options.only:
            with new_profile(playwright, host) as profile:
                record(measure_wear(profile))
        for _ in range(options.runs if "features" in options.only else 0):
            with new_profile(playwright, host) as profile:
                record(measure_features(profile))
    host.stop()
    if "rebuild" in options.only:
        record(measure_rebuild())

    machine = f"{os.cpu_count()} {platform.machine()} cores, load {load:.1f} before the run"
    print(f"Chromium {browser}, {machine}. Medians of {options.runs} (least–most).\n")
    tables = (report.visits_table, report.targets_table, report.features_table, report.build_table)
    print("\n".join(filter(None, (table(samples) for table in tables))))


main()
