"""What the course is compared with: JupyterLite as it comes, and Pyodide with no kernel."""

import hashlib
import json
import shutil
import sys
from pathlib import Path

from packaging.utils import canonicalize_name, parse_wheel_filename

from petit_build.cache import cached, copy_into
from petit_build.node import node_modules, run
from petit_lite.app import KERNEL_PLUGIN, stock_jupyterlite
from petit_lite.runtime.packages import LOCK

BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><pre></pre><script>
new Worker("bare.js", { type: "module" }).onmessage = ({ data }) => {
  document.querySelector("pre").textContent = data;
};
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
(await loadPyodide({ stdout: (text) => postMessage(text) })).runPython("print(6 * 7)");"""


def build_stock():
    """A folder with JupyterLite at its root, and `bare.html`. Both host their own Pyodide."""
    app, pyodide = stock_jupyterlite(), node_modules() / "pyodide"

    def build(out):
        copy_into(app, out)
        shutil.copytree(pyodide, out / "pyodide")
        add_kernel_wheels(out / "pyodide")
        config = json.loads((out / "jupyter-lite.json").read_bytes())
        kernel = config["jupyter-config-data"]["litePluginSettings"][KERNEL_PLUGIN]
        kernel |= {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
        (out / "jupyter-lite.json").write_text(json.dumps(config))
        (out / "bare.html").write_text(BARE_PAGE)
        (out / "bare.js").write_text(BARE_WORKER)

    return cached("bench-stock", [Path(__file__), app.name, pyodide / "package.json", LOCK], build)


def add_kernel_wheels(pyodide):
    """npm's Pyodide has no wheels: take from PyPI the versions that its own lock file names."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    packages = lock["packages"]
    # Stock JupyterLite takes this one from PyPI at each start.
    comm = next(pin for pin in LOCK.read_text().split() if pin.startswith("comm=="))
    version = comm.partition("==")[2]
    packages["comm"] = {**packages["six"], "name": "comm", "version": version, "imports": ["comm"]}

    def with_dependencies(name):
        name = canonicalize_name(name)
        return {name}.union(*map(with_dependencies, packages[name]["depends"]))

    needed = set().union(*map(with_dependencies, ["comm", "ipython", "jedi", "micropip"]))
    pins = [f"{name}=={packages[name]['version']}" for name in sorted(needed)]
    options = ["--no-deps", "--python-version", "3.14", "--only-binary", ":all:"]
    run(sys.executable, "-m", "pip", "download", *options, "--dest", pyodide, *pins)
    for wheel in pyodide.glob("*.whl"):
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[parse_wheel_filename(wheel.name)[0]] |= {"file_name": wheel.name, "sha256": digest}
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))
