"""A wheel of the one package that lessons import, without what builds the site."""

import base64
import hashlib
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from petit_build.cache import fingerprint, source_files
from petit_build.paths import ROOT
from petit_notebooks.package import course_package

WHEEL_FILE = (
    "Wheel-Version: 1.0\nGenerator: petit-agent\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
)


def requirements() -> list[str]:
    return [line for line in metadata.requires("petit-agent") or () if "extra ==" not in line]


def write_wheel(folder: Path) -> tuple[Path, str]:
    """Return the file and its version, which changes with its content: pip goes by versions."""
    project = metadata.metadata("petit-agent")
    sources = source_files(course_package())
    files = {
        file.relative_to(course_package().parent).as_posix(): file.read_bytes() for file in sources
    }
    # A letter first, or pip would read "0123" as the number 123.
    version = f"{project['Version']}+c{fingerprint([*files, *sources])[:10]}"
    fields = [
        "Metadata-Version: 2.1",
        f"Version: {version}",
        *(f"{name}: {project[name]}" for name in ("Name", "Summary", "Requires-Python")),
        *(f"Requires-Dist: {line}" for line in requirements()),
    ]
    about = f"petit_agent-{version}.dist-info"
    files[f"{about}/METADATA"] = "\n".join([*fields, ""]).encode()
    files[f"{about}/WHEEL"] = WHEEL_FILE.encode()
    files[f"{about}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    record = [_record_line(name, content) for name, content in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()

    folder.mkdir(exist_ok=True)
    wheel = folder / f"petit_agent-{version}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            # ZipInfo has a fixed date: the same sources give the same hash.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return wheel, version


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"
