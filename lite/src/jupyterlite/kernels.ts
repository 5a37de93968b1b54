/** In JupyterLite's tab: serves its kernels as a lesson's page serves its own. */

import { pageData } from "../base/data";
import { Calls } from "../kernel/calls";
import type { Output } from "../kernel/kernel";
import { onChoiceChange } from "../models/choice";
import { pythonCall } from "../page/call";
import { provideEvaluator, session } from "../page/session";
import { type FromKernel, type Greeting, onKernelWorker, type ToKernel } from "./workers";

/** By the kernel's id. */
const callsOf = new Map<string, Calls>();

/** Python may be waiting for a model. */
export function abortCalls(kernelId: string): void {
  callsOf.get(kernelId)?.abort();
}

export function serveKernels(onPassed: (exercise: string, code: string) => void): void {
  provideEvaluator(evaluateApart);
  onKernelWorker((worker) => {
    const send = (course: ToKernel) => worker.postMessage({ course });
    const calls = new Calls(session.services, send);
    worker.addEventListener("message", ({ data }) => {
      const { course, greeting }: { course?: FromKernel; greeting?: Greeting } = data ?? {};
      if (greeting) callsOf.set(greeting.kernelId, calls);
      if (course?.type === "passed") onPassed(course.exercise, course.code);
      else if (course) calls.receive(course);
    });
    // A restart must not leave a model writing.
    const terminate = worker.terminate.bind(worker);
    worker.terminate = () => {
      calls.closeAll();
      terminate();
    };

    const join = pythonCall("join_notebook", pageData.language);
    const sendPreludes = () => send({ type: "preludes", preludes: [join, ...session.preludes()] });
    onChoiceChange(sendPreludes);
    sendPreludes();
  });
}

/** The model menu's test runs on a kernel of its own: a notebook's may be busy, or missing. */
async function evaluateApart(code: string): Promise<Output[]> {
  const kernel = session.newKernel();
  const outputs: Output[] = [];
  try {
    await kernel.execute(pageData.start ?? "");
    await kernel.execute(code, (output) => outputs.push(output));
    return outputs;
  } finally {
    session.endKernel(kernel);
  }
}
