import { expect, test, vi } from "vitest";
import { KernelError } from "../src/kernel/kernel";
import type { Live, Python } from "../src/page/python";
import { Queue } from "../src/page/queue";

const settle = () => new Promise((done) => setTimeout(done));

/** A queue whose jobs write what happens to them in `log`, and run until `end` is called. */
function bench(ready = async () => ({}) as Live) {
  const log: string[] = [];
  let end = (_error?: Error) => {};
  const stop = vi.fn(() => end(new KernelError("stopped")));
  const interrupt = vi.fn(async () => true);
  const resume = vi.fn();
  const queue = new Queue({ ready, stop, interrupt, resume } as unknown as Python, () => {});
  async function add(...texts: string[]) {
    for (const text of texts) {
      const work = () =>
        new Promise<void>((resolve, reject) => {
          log.push(`${text} runs`);
          end = (error) => (error ? reject(error) : resolve());
        });
      queue.add({ text, work, onInterrupted: (why) => log.push(`${text} ${why}`) });
    }
    await settle();
  }
  async function finish(error?: Error) {
    end(error);
    await settle();
  }
  return { queue, log, stop, interrupt, resume, add, finish };
}

test("jobs run one at a time, in order, less those cancelled", async () => {
  const { queue, log, stop, add, finish } = bench();
  await add("a", "b", "c");
  queue.cancel(({ text }) => text !== "c");
  expect(log).toEqual(["a runs", "b cancelled"]);
  await finish();
  expect(log).toEqual(["a runs", "b cancelled", "c runs"]);
  expect(stop).not.toHaveBeenCalled();
});

test("Stop ends Python and all jobs, but not one asked for just after", async () => {
  const { queue, log, stop, add } = bench();
  await add("a", "b");
  queue.abort("stopped");
  await add("c");
  expect(log).toEqual(["a runs", "a stopped", "b cancelled", "c runs"]);
  expect(stop).toHaveBeenCalledOnce();
});

test("an interrupted job leaves Python running for the next", async () => {
  const { queue, log, stop, resume, add, finish } = bench();
  await add("a", "b");
  await queue.interrupt();
  await add("c");
  await finish(new KernelError("interrupted"));
  expect(log).toEqual(["a runs", "b cancelled", "a interrupted", "c runs"]);
  expect([stop.mock.calls.length, resume.mock.calls.length]).toEqual([0, 1]);
});

test("a job that does not yield ends Python, and one asked for meanwhile still runs", async () => {
  const { queue, log, interrupt, add } = bench();
  await add("a");
  interrupt.mockImplementation(() => add("b").then(() => false));
  await queue.interrupt();
  await settle();
  expect(log).toEqual(["a runs", "a stopped", "b runs"]);
});

test("only the running job is blamed when Python runs out of memory", async () => {
  const { log, add, finish } = bench();
  await add("a", "b");
  await finish(new KernelError("memory"));
  expect(log).toEqual(["a runs", "a memory", "b cancelled"]);
});

test("all hear that Python could not start, and the next job tries again", async () => {
  const ready = vi.fn().mockRejectedValueOnce(new KernelError("download")).mockResolvedValue({});
  const { log, add } = bench(ready);
  await add("a", "b");
  await add("c");
  expect(log).toEqual(["a download", "b download", "c runs"]);
});
