"""The kernel alone, in Chromium: its start, its limits, its files and its bridge to the page."""

import json
from zipfile import ZipFile

import pytest

from petit_build.node import node_modules, run
from petit_build.paths import NOTEBOOKS
from petit_notebooks.contents import lesson_slugs
from tests.browser.kernel_page import KernelPage


@pytest.fixture
def host(new_host, kernel_site):
    return new_host(kernel_site, max_age=600)


@pytest.fixture
def kernel(page, host):
    return KernelPage(page, host.url)


def late_archives(host):
    names = [path.rpartition("/")[2] for path in host.requests]
    return [name for name in names if name.endswith((".code.bin", ".source.bin"))]


def test_cells_sent_during_the_start_run_in_order_on_the_boot_archive(kernel, host, console_errors):
    kernel.begin("order = [1]")
    kernel.begin("import asyncio; await asyncio.sleep(0.05); order.append(2)")
    assert kernel.run("order.append(3); print('é', end=' '); order") == "é [1, 2, 3]"
    progress = kernel.page.evaluate("progress")
    assert progress == sorted(progress) and progress[0] < 0.5 and progress[-1] > 0.99

    for mistake in ("a typing mistake", "misspelt"):
        kernel.run(mistake)
    kernel.run("import json, sqlite3, logging, uuid, difflib, tempfile, html, dataclasses")
    assert (kernel.status, late_archives(host)) == ("ok", [])

    source = "import inspect; from petit_agent import bridge; print(inspect.getsource(bridge.call))"
    assert "def call(kind" in kernel.run(source)
    assert "Wait for what the page" in kernel.run("help(bridge.call)")
    assert "Wait for what the page" in kernel.run("bridge.call?")
    assert "def dumps(" in kernel.run("print(inspect.getsource(json.dumps))")
    assert kernel.run("bridge.in_page()") == "True"

    hook = "get_ipython().events.register('post_run_cell', lambda result: print(' help'))"
    assert kernel.run(f"{hook}\n1 / 0") == "ZeroDivisionError: division by zero help\n"
    assert kernel.status == "error"
    assert console_errors == []


@pytest.mark.full
def test_a_failed_download_is_told_apart_and_can_be_tried_again(page, new_host, kernel_site):
    host = new_host(kernel_site, max_age=0)
    kernel = KernelPage(page, host.url)
    for file in (
        "kernel-worker",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "boot.index",
        "boot.python",
        "boot.kernel",
        "/course-",
    ):
        host.failing = {file}
        assert kernel.start() == "download", file
    host.failing = {"statistics"}
    assert kernel.start() is None
    assert "Network unreachable" in kernel.run("import statistics")
    assert kernel.notices() == ["download-failed"]
    host.failing = set()
    assert kernel.run("import statistics; statistics.mean([1, 3])") == "2"


def test_floods_are_capped_and_the_kernel_recovers_from_its_end(kernel):
    for flood in (
        "print('x' * 50_000_000)",
        "'x' * 50_000_000",
        "for i in range(30_000): print(i)",
    ):
        assert 10_000 < len(kernel.run(flood)) <= 100_000
        assert kernel.notices() == ["capped"]
    assert kernel.run("print('x' * 200_000); display('verdict')").endswith("'verdict'")
    assert len(kernel.run("raise ValueError('x' * 1_000_000)")) < 30_000
    assert kernel.run("bytearray(2_000_000_000)").startswith("MemoryError")
    assert kernel.status == "error"

    kernel.run("kept = []\nwhile True: kept.append(bytes(50_000_000))")
    assert kernel.status == "memory"
    kernel.start()
    kernel.run("import os; os._exit(1)")
    assert kernel.status == "crashed"


def test_files_reach_the_page_before_an_endless_loop(kernel):
    kernel.page.evaluate(
        """kernel.writeFiles(new Map(["old/a.txt", "old", "../out", "gone.txt", "same.txt"]
            .map((name) => [name, new TextEncoder().encode("given")])))"""
    )
    kernel.begin(
        """
import os, pathlib, time
assert not os.path.exists("out")
os.chdir("workspace")
pathlib.Path("é.txt").write_text("written")
pathlib.Path("empty.txt").touch()
pathlib.Path("../outside.txt").write_text("not reported")
os.rename("old", "new")
os.remove("gone.txt")
log = open("open.log", "w")
print("flushed", file=log, flush=True)
time.sleep(0.01)
print("looping")
while True: pass
"""
    )
    kernel.wait_for_text("looping")
    kernel.stop()
    kernel.finish()
    assert kernel.status == "stopped"
    assert kernel.page.evaluate("files") == {
        "é.txt": "written",
        "empty.txt": "",
        "old/a.txt": None,
        "new/a.txt": "given",
        "gone.txt": None,
        "open.log": "flushed\n",
    }


@pytest.mark.parametrize("address", ["index.html", "no-jspi.html"])
def test_python_waits_for_the_page_on_a_first_visit(page, host, address):
    kernel = KernelPage(page, host.url + address)
    kernel.begin("import getpass; print('before'); input('Envoyer ?'), getpass.getpass('Key')")
    assert kernel.question() == ["Envoyer ?", False]
    kernel.wait_for_text("before")
    kernel.answer("à 😀")
    assert kernel.question() == ["Key", True]
    kernel.answer("")
    assert kernel.finish() == "before\n('à 😀', '')"

    page.evaluate("kernel.serve('half', ({n}) => { if (n % 2) throw Error('odd'); return n / 2 })")
    assert kernel.run("from petit_agent.bridge import call; call('half', {'n': 4})") == "2"
    assert kernel.run("call('half', {'n': 3})") == "BridgeError: odd"

    kernel.begin("input()")
    kernel.question()
    kernel.stop()
    kernel.finish()
    assert (kernel.status, page.evaluate("asked.signal.aborted")) == ("stopped", True)


def test_input_says_why_it_cannot_work_on_plain_http_without_jspi(page, host):
    kernel = KernelPage(page, host.classroom_url + "no-jspi.html")
    code = "try: input()\nexcept EOFError as error: print(error)"
    assert "Python cannot wait for the page" in kernel.run(code)


@pytest.mark.full
def test_a_long_wait_outlives_the_service_worker(page, host):
    kernel = KernelPage(page, host.url + "no-jspi.html")
    kernel.begin("input()")
    kernel.question()
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    # Longer than the five minutes for which Chromium lets a service worker hold a request.
    page.wait_for_timeout(330_000)
    kernel.answer("still here")
    assert kernel.finish() == "'still here'"


@pytest.mark.full
def test_the_real_sdks_are_fetched_only_when_imported(kernel, host):
    kernel.run("pass")
    assert late_archives(host) == []
    code = """
import importlib.metadata, os, anthropic, jiter, openai, yaml
from agno.agent import Agent
from agno.db.sqlite import SqliteDb
SqliteDb(db_file="agent.db")
print(importlib.metadata.version("openai") == openai.__version__, os.environ["AGNO_TELEMETRY"])
print(jiter.from_json(b"[1]"), yaml.safe_load("a: 1"))
print(anthropic.types.TextDelta.model_validate_json('{"type": "text_delta", "text": "é"}').text)
"""
    assert kernel.run(code) == "True false\n[1] {'a': 1}\né\n"
    assert "agno.code.bin" in late_archives(host)
    assert "agno.source.bin" not in late_archives(host)


@pytest.mark.full
@pytest.mark.parametrize("slug", lesson_slugs())
def test_the_warm_up_scripts_cover_what_a_lesson_imports(kernel, host, kernel_site, slug):
    kernel.page.evaluate("kernel.serve('input', () => 'n')")
    notebook = json.loads((NOTEBOOKS / f"fr/solutions/{slug}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            kernel.run("".join(cell["source"]))
    (library,) = kernel_site.glob("runtime/library-*")
    sources = [name for name in late_archives(host) if name.endswith(".source.bin")]
    assert [name for name in sources if (library / name).stat().st_size > 300_000] == []
    if slug < "06":
        assert late_archives(host) == []


@pytest.mark.full
def test_every_module_that_imports_in_stock_pyodide_imports_here(kernel):
    with ZipFile(node_modules() / "pyodide/python_stdlib.zip") as library:
        files = [name for name in library.namelist() if name.endswith(".py")]
    names = {name[:-3].removesuffix("/__init__").replace("/", ".") for name in files}
    names = sorted(name for name in names - {"antigravity", "this"} if "__main__" not in name)
    code = f"""
import importlib, json
failed = []
for name in {names!r}:
    try: importlib.import_module(name)
    except Exception: failed.append(name)
print(json.dumps(failed))
"""
    script = f"require('pyodide').loadPyodide().then((py) => py.runPython({json.dumps(code)}))"
    stock = json.loads(run("node", "-e", script, cwd=node_modules().parent))
    assert len(names) - len(stock) > 400
    assert set(json.loads(kernel.run(code))) - set(stock) == set()
