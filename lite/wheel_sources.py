"""Hatch's build hook: compile the translations, and put the sources where `paths.py` looks."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.sdist import SdistBuilder

SOURCES = ("book/", "lite/", "notebooks/", "LICENSE", "requirements.lock")


class WheelSources(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        notebooks = Path(self.root, "notebooks")
        po_files = runpy.run_path(str(notebooks / "petit_notebooks/po_files.py"))
        po_files["compile_catalogues"](notebooks / "petit_agent/language/locales")
        if version == "editable":
            return
        packages = tuple(f"{package}/" for package in self.build_config.packages)
        # What a source distribution would hold: the files that git does not ignore.
        for file in SdistBuilder(self.root).recurse_included_files():
            name = Path(file.relative_path).as_posix()
            if name.startswith(SOURCES) and not name.startswith(packages):
                build_data["force_include"][file.path] = f"petit_build/sources/{name}"
