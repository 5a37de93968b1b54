import fc from "fast-check";
import { expect, test } from "vitest";
import { linkTo, MAX_CODE_BYTES, textsIn } from "../src/playground/link";

const cells = fc.array(fc.string({ unit: "binary" }), { minLength: 1 });

test("a link gives its cells back, and is refused if it was cut", async () => {
  const property = fc.asyncProperty(cells, fc.integer({ min: 1, max: 9 }), async (texts, cut) => {
    const link = await linkTo("", texts);
    expect(await textsIn(link)).toEqual(texts);
    await expect(textsIn(link.slice(0, -cut))).rejects.toThrow("damaged");
  });
  await fc.assert(property);
});

test("the largest code that can be shared can be opened", async () => {
  const texts = ["\u0001".repeat(MAX_CODE_BYTES)];
  expect(await textsIn(await linkTo("", texts))).toEqual(texts);
  await expect(linkTo("", [...texts, "a"])).rejects.toThrow("too-large");
});
