"""Bundle the TypeScript entry points."""

import json
from pathlib import Path

from petit_build.cache import cached, copy_into
from petit_build.node import MANIFESTS, node_modules, run
from petit_build.paths import LITE

BUNDLER = Path(__file__).with_name("bundle.mjs")


def build_scripts(out: Path) -> dict[str, str]:
    """Write the bundles, and return each entry point's address relative to the site's root."""
    inputs = [LITE / "src", LITE / "tsconfig.json", BUNDLER, *MANIFESTS]
    folder = cached("scripts", inputs, lambda to: run("node", BUNDLER, LITE, node_modules(), to))
    copy_into(folder / "site", out)
    addresses: dict[str, str] = json.loads((folder / "scripts.json").read_bytes())
    return addresses
