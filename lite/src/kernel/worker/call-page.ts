// The worker's end of `petit_agent.bridge.call`. ../calls.ts is the other.
import { canSwitchStacks, waitForAnswer } from "../bridge";
import type { Answer, CallMessage, Settings } from "../protocol";

const awaited = new Map<string, (json: string) => void>();

export const takeAnswer = ({ call, json }: Answer) => awaited.get(call)?.(json);

/** What Python imports as `_petit_page`. `onAnswer` sees each answer before Python does. */
export function pageModule(
  { root, hasServiceWorker }: Settings,
  send: (message: CallMessage) => void,
  onAnswer?: (json: string) => void,
) {
  return {
    suspends: canSwitchStacks,
    blocks: hasServiceWorker,
    /** A promise with JSPI, else the answer. */
    call(kind: string, json: string): Promise<string | undefined> | string | undefined {
      const call = crypto.getRandomValues(new Uint32Array(4)).join("-");
      const end = (answer: string | undefined) => {
        awaited.delete(call);
        send({ type: "call-ended", call });
        if (answer) onAnswer?.(answer);
        return answer;
      };
      send({ type: "call", call, kind, json });
      if (!canSwitchStacks) return end(waitForAnswer(root, call));
      return new Promise<string>((give) => awaited.set(call, give)).then(end);
    },
  };
}
