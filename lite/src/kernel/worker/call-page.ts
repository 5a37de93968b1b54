// The worker's end of `petit_agent.bridge.call`. ../calls.ts is the other.
import { canSwitchStacks, waitForAnswer } from "../bridge";
import type { Answer, CallMessage, Settings } from "../protocol";

const awaited = new Map<string, (json: string) => void>();

export const takeAnswer = ({ call, json }: Answer) => awaited.get(call)?.(json);

/** What Python imports as `_petit_page`. */
export function pageModule(
  { root, hasServiceWorker }: Settings,
  send: (message: CallMessage) => void,
) {
  return {
    suspends: canSwitchStacks,
    blocks: hasServiceWorker,
    /** A promise with JSPI, else the answer. */
    call(kind: string, json: string): Promise<string> | string | undefined {
      const call = crypto.getRandomValues(new Uint32Array(4)).join("-");
      const end = () => {
        awaited.delete(call);
        send({ type: "call-ended", call });
      };
      send({ type: "call", call, kind, json });
      if (canSwitchStacks)
        return new Promise<string>((give) => awaited.set(call, give)).finally(end);
      const answer = waitForAnswer(root, call);
      end();
      return answer;
    },
  };
}
