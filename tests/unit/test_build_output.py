"""A build never deletes or overwrites a file that it did not write."""

import json
import shutil
import tempfile
from pathlib import Path

import pytest

from petit_build.errors import BuildError
from petit_lite import output


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def read(folder):
    files = output.files_in(folder)
    return {name: file.read_text() for name, file in files.items() if name != output.RECORD}


def build(out, files, sources="v1"):
    with tempfile.TemporaryDirectory() as built:
        write(Path(built), files)
        output.update(out, Path(built), sources)


def test_stale_files_go_and_other_files_stay(out):
    write(out, {"CNAME": "mine"})
    build(out, {"index.html": "1", "old/deep/a.js": "a", "en/b.html": "b", "edited.css": "c"})
    write(out, {"en/notes.txt": "mine", "edited.css": "mine"})
    build(out, {"index.html": "2"})
    mine = dict.fromkeys(["CNAME", "en/notes.txt", "edited.css"], "mine")
    assert read(out) == {"index.html": "2", **mine}
    assert not (out / "old").exists()


@pytest.mark.parametrize("mine", ["index.html", "en/new.html", "en", "en/new.html/notes.txt"])
def test_a_file_in_the_way_stops_the_build_before_any_change(out, mine):
    build(out, {"index.html": "1", "a.js": "1", "stale.js": "1"})
    write(out, {mine: "mine"})
    before = read(out)
    with pytest.raises(BuildError, match="in the way"):
        build(out, {"index.html": "2", "a.js": "2", "en/new.html": "2"})
    assert read(out) == before


@pytest.mark.parametrize(("link", "target"), [("en", "."), ("index.html", "missing")])
def test_nothing_is_written_through_a_link(out, tmp_path, link, target):
    (tmp_path / "elsewhere").mkdir()
    (out / link).symlink_to(tmp_path / "elsewhere" / target)
    with pytest.raises(BuildError, match="in the way"):
        build(out, {"en/a.html": "a", "index.html": "b"})
    assert read(tmp_path / "elsewhere") == {}


def test_a_record_cannot_name_files_outside_the_folder(out, tmp_path):
    write(tmp_path, {"mine.txt": "mine"})
    hashes = [output.file_hash(tmp_path / "mine.txt")]
    files = {"../mine.txt": hashes, str(tmp_path / "mine.txt"): hashes}
    write(out, {output.RECORD: json.dumps({"sources": "", "files": files})})
    build(out, {})
    assert (tmp_path / "mine.txt").exists()


@pytest.mark.parametrize("record", ["", "[]", "{}", '{"sources": "", "files": {"a": 1}}'])
def test_a_damaged_record_is_reported(out, record):
    write(out, {output.RECORD: record})
    with pytest.raises(BuildError, match="damaged"):
        build(out, {"a": "a"})


def test_only_a_whole_build_may_be_served(out, monkeypatch):
    built = out.with_name("built")
    write(built, {"index.html": "first", "en/lesson.html": "first"})
    output.update(out, built, "first")
    write(out, {"index.html": "edited by its owner"})
    output.require_whole(out)

    (out / "index.html").unlink()
    with pytest.raises(BuildError, match="lacks index.html"):
        output.require_whole(out)

    write(built, {"en/lesson.html": "second"})
    monkeypatch.setattr(shutil, "copyfile", lambda *files: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        output.update(out, built, "second")
    with pytest.raises(BuildError, match="did not finish"):
        output.require_whole(out)


def test_the_next_build_takes_over_from_an_interrupted_one(out, monkeypatch):
    build(out, {"a": "1", "c": "1"})
    copy = shutil.copyfile

    def fill_disk_at_c(source, target):
        copy(source, target)
        if source.name == "c":
            raise OSError

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(shutil, "copyfile", fill_disk_at_c)
        build(out, {"a": "2", "b": "2", "c": "2"}, "v2")
    assert not output.is_up_to_date(out, "v1") and not output.is_up_to_date(out, "v2")
    build(out, {"a": "3", "c": "3"})
    assert read(out) == {"a": "3", "c": "3"}


def test_up_to_date_means_same_sources_and_every_file_whole(out):
    build(out, {"a": "1"})
    assert output.is_up_to_date(out, "v1")
    assert not output.is_up_to_date(out, "v2")
    (out / "a").unlink()
    assert not output.is_up_to_date(out, "v1")
