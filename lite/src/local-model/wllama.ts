/** Drives wllama, which is llama.cpp in a worker. Fetched only when a model has to run. */

import {
  CacheManager,
  type ChatCompletionChunk,
  type ChatCompletionParams,
  type RawCompletionChunk,
  type RawCompletionParams,
  Wllama,
} from "@wllama/wllama";
import wasm from "@wllama/wllama/esm/wasm/wllama.wasm";
import { safariBuild } from "./safari";

const CONTEXT_TOKENS = 4096;
// A request reports progress, and can be stopped, only between two batches.
const BATCH_TOKENS = { processor: 16, graphics: 128 };

/** Written by petit_agent/local_model/model.py, and passed on as it is. */
export type Request = ChatCompletionParams | RawCompletionParams;

export interface Result {
  text: string;
  finish_reason: string | null;
  tokens: unknown[];
}

export interface Listener {
  reading(fraction: number): void;
  wrote(text: string): void;
}

type Storage = NonNullable<ConstructorParameters<typeof CacheManager>[0]>[number];
const silent = { debug() {}, log() {}, warn() {}, error() {} };

export class Engine {
  // The weights are stored elsewhere, and wllama's own cache refuses to exist on plain http.
  private readonly wllama = new Wllama(
    { default: new URL(wasm, import.meta.url).href },
    { cacheManager: new CacheManager([{ isSupported: () => true } as Storage]), logger: silent },
  );

  /** wllama takes half of the cores by itself, if the page is cross-origin isolated. */
  async load(weights: Blob): Promise<void> {
    const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
    // A graphics card emulated in software is slower than the processor.
    const hasGraphics = adapter && !adapter.info?.isFallbackAdapter;
    const batch = hasGraphics ? BATCH_TOKENS.graphics : BATCH_TOKENS.processor;
    this.wllama.setCompat(safariBuild);
    // wllama waits for ever if this file fails to arrive. Its own request then finds it cached.
    const response = await fetch(this.wllama.getWorkerResources().wasmPath);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    await response.blob();
    await this.wllama.loadModel([weights], {
      n_ctx: CONTEXT_TOKENS,
      n_batch: batch,
      n_ubatch: batch,
      n_parallel: 1,
      n_gpu_layers: hasGraphics ? undefined : 0,
      warmup: false,
      jinja: true,
      skip_chat_parsing: true,
      default_template_kwargs: { enable_thinking: false },
    });
    // A file that llama.cpp cannot read does not make loadModel throw.
    if (!this.wllama.getLoadedContextInfo().n_vocab) throw new Error("No model in this file.");
  }

  async complete(request: Request, listener: Listener, abortSignal: AbortSignal): Promise<Result> {
    const result: Result = { text: "", finish_reason: null, tokens: [] };
    function onData({ choices, prompt_progress }: ChatCompletionChunk | RawCompletionChunk): void {
      if (prompt_progress) {
        listener.reading(prompt_progress.processed / prompt_progress.total);
        return;
      }
      for (const choice of choices) {
        const text = ("delta" in choice ? choice.delta.content : choice.text) ?? "";
        result.text += text;
        result.finish_reason ??= choice.finish_reason;
        result.tokens.push(...(choice.logprobs?.content ?? []));
        if (text) listener.wrote(text);
      }
    }
    const streamed = { stream: true as const, return_progress: true, onData, abortSignal };
    if ("messages" in request) await this.wllama.createChatCompletion({ ...request, ...streamed });
    else await this.wllama.createCompletion({ ...request, ...streamed });
    return result;
  }

  exit(): Promise<void> {
    return this.wllama.exit();
  }
}
