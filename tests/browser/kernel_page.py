"""An otherwise empty page that drives `Kernel`, on the real runtime and the real worker."""

import json
import shutil

from petit_build.node import node_modules, run
from petit_build.paths import LITE
from petit_lite.app import stock_jupyterlite
from petit_lite.offline import list_contents
from petit_lite.runtime import build_runtime
from petit_lite.scripts import build_scripts

WITHOUT_JSPI = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>%s</script>
<script type="module">
import { Kernel } from "./kernel.js";
window.progress = [];
window.files = {};
window.kernel = new Kernel({
  root: "./",
  ...%s,
  onProgress: (fraction) => progress.push(fraction),
  onFileChange: (path, bytes) => { files[path] = bytes && new TextDecoder().decode(bytes); },
});
kernel.serve("input", (payload, signal) => new Promise((answer) => {
  window.asked = { ...payload, answer, signal };
}));
window.begin = (code) => {
  const outputs = (window.outputs = []);
  window.result = kernel.execute(code, (output) => outputs.push(output))
    .catch((error) => error.reason).then((status) => ({ status, outputs }));
};
</script>"""


def build_kernel_site(out):
    """`index.html` is the page; `no-jspi.html` is the same in a browser that lacks JSPI."""
    options = {"runtime": build_runtime(out), "scripts": build_scripts(out)}
    bundle = {
        "entryPoints": [str(LITE / "src/kernel/kernel.ts")],
        "outfile": str(out / "kernel.js"),
        "bundle": True,
        "format": "esm",
    }
    script = f"require('esbuild').buildSync({json.dumps(bundle)})"
    run("node", "-e", script, cwd=node_modules().parent)
    (out / "lite").mkdir()
    shutil.copy(stock_jupyterlite() / "service-worker.js", out / "lite")
    (out / "index.html").write_text(PAGE % ("", json.dumps(options)))

    worker = out / options["scripts"]["kernel-worker"]
    older = shutil.copyfile(worker, worker.with_name("worker.js"))
    (older.parent / "remove-jspi.js").write_text(WITHOUT_JSPI)
    older.write_bytes(b'import "./remove-jspi.js";' + worker.read_bytes())
    options["scripts"]["kernel-worker"] = older.relative_to(out).as_posix()
    (out / "no-jspi.html").write_text(PAGE % (WITHOUT_JSPI, json.dumps(options)))
    list_contents(out)
    return out


class KernelPage:
    def __init__(self, page, url):
        self.page = page
        page.goto(url)

    def start(self):
        """None, or the reason of the failure."""
        return self.page.evaluate("kernel.start().catch((error) => error.reason)")

    def begin(self, code):
        self.page.evaluate("(code) => begin(code)", code)

    def finish(self):
        result = self.page.evaluate("result")
        self.status, self.outputs = result["status"], result["outputs"]
        return "".join(map(_text, self.outputs))

    def run(self, code):
        """The text of the cell's outputs. `status` and `outputs` then hold the rest."""
        self.begin(code)
        return self.finish()

    def wait_for_text(self, text):
        self.page.wait_for_function("(t) => outputs.some((o) => o.text?.includes(t))", arg=text)

    def question(self):
        self.page.wait_for_function("window.asked")
        return self.page.evaluate("[asked.prompt, asked.password]")

    def answer(self, text):
        self.page.evaluate("(text) => { asked.answer(text); window.asked = null; }", text)

    def stop(self):
        self.page.evaluate("kernel.stop()")

    def notices(self):
        return [output["notice"] for output in self.outputs if "notice" in output]


def _text(output):
    if output["output_type"] == "error":
        return f"{output['ename']}: {output['evalue']}"
    return output.get("text") or output.get("data", {}).get("text/plain", "")
