// The Python inside class/sandbox.ts: the lessons' own, started on files that it is handed.
import type { Grade, Reply, Start } from "../class/protocol";
import { loadRuntime } from "../kernel/worker/load";
import { PageKernel } from "../kernel/worker/page-kernel";
import { memoryOf } from "../kernel/worker/snapshot";
import { makeStoppable } from "../kernel/worker/stoppable";

const GRADE = "application/vnd.petit-agent.grade+json";

/** Requests for the runtime's files go to their copies. The browser refuses any other. */
function redirect({ root, files }: Start, onMissing: (address: string) => void) {
  const locate = (asked: unknown) => {
    const { href } = new URL(String(asked), root);
    const file = files.get(href);
    if (!file && href.startsWith(`${root}runtime/`)) onMissing(href);
    return file ? URL.createObjectURL(file) : href;
  };
  const { fetch } = self;
  self.fetch = (asked, options) => fetch(locate(asked), options);
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method: string, asked: unknown, isAsync = true) {
    open.call(this, method, locate(asked), isAsync as boolean);
  };
  return locate;
}

export async function serve(start: Start, port: MessagePort): Promise<void> {
  const send = (reply: Reply) => port.postMessage(reply);
  const crashed = () => send({ type: "crashed" });
  const locate = redirect(start, (address) => send({ type: "missing", address }));
  let memory: Blob | undefined;
  const pyodide = await loadRuntime(
    start.root,
    start.runtime,
    { locate },
    {
      find: async () => start.memory && new Response(start.memory),
      async take(python) {
        memory = memoryOf(python);
      },
    },
  );
  (pyodide as unknown as { _api: { on_fatal: () => void } })._api.on_fatal = crashed;
  pyodide.registerJsModule("_petit_page", { suspends: false, blocks: false });
  const kernel = await PageKernel.on(pyodide);
  makeStoppable(pyodide, undefined);

  port.onmessage = ({ data: code }) => {
    let grade: Grade | undefined;
    kernel
      .run(code, (output) => {
        if ("data" in output) grade = (output.data[GRADE] as Grade | undefined) ?? grade;
      })
      .then(() => (grade ? send({ type: "graded", grade }) : crashed()))
      .catch(crashed);
  };
  send({ type: "ready", memory });
}
