import { expect, test } from "vitest";
import cases from "../../tests/unit/providers/addresses.json";
import { findFault, tidy } from "../src/models/rules";

test.each(cases)("$address with $key", ({ refusal, ...typed }) => {
  const { address, key } = tidy(typed.address, typed.key);
  const advice = findFault(address, key)?.[1];
  if (refusal) expect(advice).toContain(refusal);
  else expect(advice).toBeUndefined();
});
