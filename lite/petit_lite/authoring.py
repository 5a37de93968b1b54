"""The commands of those who write or translate a course. They too import the build late."""

import shlex
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from petit_build.errors import BuildError
from petit_build.paths import IS_INSTALLED

STARTER = Path(__file__).with_name("starter")


def add_commands(commands: Any) -> list[ArgumentParser]:
    """Return those that act on a course."""

    def add(name: str, run: object, about: str) -> ArgumentParser:
        command: ArgumentParser = commands.add_parser(name, help=about, description=about)
        command.set_defaults(run=run, course=None)
        return command

    new = add("new", _new, "start a course of your own")
    new.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    test = add("test", _test, "run a course's lessons, and try its exercises on their checks")
    translate = add("translate", _translate, "list what a language lacks, or has out of date")
    translate.add_argument("language", metavar="CODE", help="two letters, such as es")
    translate.add_argument("--prepare", action="store_true", help="write the files to fill")
    upgrade = add("upgrade", _upgrade, "move the French of two-language sources to .po files")
    upgrade.add_argument("files", type=Path, nargs="+", metavar="FILE")
    return [test, translate, upgrade]


def _new(options: Namespace) -> None:
    folder = options.folder
    if folder.exists() and any(not file.name.startswith(".") for file in folder.iterdir()):
        raise BuildError(f"{folder} is not empty. Give a new folder.")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(
        STARTER, folder, ignore=ignored, copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    print(f"Your course is in {folder}. See it with:")
    print(f"petit-agent serve --course {shlex.quote(str(folder))}")


def _test(options: Namespace) -> int:
    from petit_notebooks.proofs import run_proofs

    return run_proofs()


def _translate(options: Namespace) -> int:
    from petit_notebooks.translating import prepare, report

    if IS_INSTALLED and not options.course:
        raise BuildError("Give --course DIR: a translation goes in your own course, or in a clone.")
    if options.prepare:
        prepare(options.language)
    gaps = report(options.language)
    print(gaps or "Nothing is missing or stale.")
    if gaps and not options.prepare:
        print("Add --prepare to write these entries, ready to fill.")
    return int(bool(gaps) and not options.prepare)


def _upgrade(options: Namespace) -> None:
    from petit_notebooks.upgrade import upgrade

    for file in options.files:
        for written in upgrade(file.resolve()):
            print(written)
