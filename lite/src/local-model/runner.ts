/** Keeps one model in memory, and runs Python's requests on it. */

import { t } from "../base/language";
import { Activity } from "./activity";
import { findWeights, Problem } from "./weights";
import type { Engine, Request, Result } from "./wllama";

export interface Choice {
  id: string;
  name: string;
}

let loaded: { id: string; engine: Promise<Engine> } | undefined;

export function unload(): void {
  loaded?.engine.then((engine) => engine.exit()).catch(() => {});
  loaded = undefined;
}

/** Rejects with a Problem. */
export function load({ id, name }: Choice): Promise<Engine> {
  if (loaded?.id === id) return loaded.engine;
  unload();
  const loading = { id, engine: start(id, name) };
  loaded = loading;
  loading.engine.catch(() => {
    if (loaded === loading) loaded = undefined;
  });
  return loading.engine;
}

async function start(id: string, name: string): Promise<Engine> {
  const weights = await findWeights(id);
  if (!weights) {
    throw new Problem(t("{name} is not on this device. Get it in the model menu.", { name }));
  }
  let engine: Engine | undefined;
  try {
    engine = new (await import("./wllama")).Engine();
    await engine.load(weights);
    return engine;
  } catch {
    await engine?.exit();
    throw new Problem(
      t(
        "{name} could not be loaded. The file may be damaged, the connection lost, or this device short of memory.",
        { name },
      ),
    );
  }
}

export async function complete(
  choice: Choice,
  request: Request,
  stopped: AbortSignal,
): Promise<Result | { failure: string }> {
  const activity = new Activity(choice.name);
  stopped.addEventListener("abort", () => activity.end());
  try {
    activity.loading();
    const engine = await load(choice);
    stopped.throwIfAborted();
    activity.reading(0);
    return await engine.complete(request, activity, stopped);
  } catch (error) {
    return { failure: stopped.aborted ? "" : explain(error as Error) };
  } finally {
    activity.end();
  }
}

function explain(error: Error): string {
  if (error instanceof Problem) return error.message;
  if (/context size/.test(error.message)) {
    return t("The messages are too long for this model. Shorten them, or start afresh.");
  }
  // llama.cpp may have crashed: the next request starts on a new one.
  unload();
  return t("The model stopped unexpectedly ({detail}).", { detail: error.message.slice(0, 200) });
}
