// What the page says before any scrolling, in a window of 1280 by 800.

import assert from "node:assert/strict";
import { cluster } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();

/** @type {[string, RegExp[]][]} */
const STATEMENTS = [
  ["Two drivers, one CPU", [/Double precision \(fp64\) will not build on rusticl/i]],
  ["CPU against GPU", [/Linear sampling has 8-bit weights on h100/i, /\d+ of \d+ functions give other bits in f32 .*: \w+/]],
  ["A driver update", [/The driver's version differs: 3\.1.*; 7\./, /Extensions and language features are missing/]],
  ["A new package", [/The platform rusticl appeared .*, and it is empty/, /The platform Clover appeared .*, and it is empty/]],
];

for (const [example, statements] of STATEMENTS) {
  test(`the example "${example}" explains itself`, async (viewer) => {
    await viewer.click(".examples button", example);
    const titles = await viewer.textsInView("#differences .title");
    statements.forEach((statement) => assertAny(titles, statement));
  });
}

test("one report gives findings, then driver, platform and device", async (viewer) => {
  await viewer.click(".examples button", "One machine");
  assert.deepEqual(await viewer.texts("main h2"), ["Findings", "Drivers, platforms and devices"]);
  assertAny(await viewer.texts("#findings .title"), /8-bit/);
  assertAny(await viewer.texts(".tree > li > ul > li"), /^Driver.*nvidia.*PlatformNVIDIA CUDA.*DeviceNVIDIA H100/);
  await viewer.click(".tree a", "NVIDIA H100");
  assert.deepEqual((await viewer.rows()).CL_DEVICE_MAX_COMPUTE_UNITS, ["132"]);
});

test("among fifty reports the odd one is named first, and the others are one column", async (viewer) => {
  await viewer.drop(...cluster());
  assert.equal((await viewer.textsInView("#differences .title"))[0], "node-37.json stands out from the other 49");
  await viewer.click("#differences .title a");
  assert.deepEqual(await viewer.columns(), ["node-37.json", "node-0.json (+48 alike)"]);
  assert.deepEqual(await viewer.texts("td.marked:last-child"), []);
});
