import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { example, write } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();

test("two runs lead with the kernel where they part, and its link shows the picture", async (viewer) => {
  await viewer.click(".examples button", "A watched program");
  assert.equal(await viewer.page.$eval("main", (main) => main.scrollTop), 0);
  assert.match((await viewer.textsInView("#differences .title"))[0], /^Kernel spring is the first whose results differ/);
  await viewer.click('[data-finding="results-differ"] a');
  assert.deepEqual(await viewer.texts("#launches .lanes code"), ["start", "spring"]);
  assertAny(await viewer.texts("#launches .parts"), /spring.*part at its launch 1/);
  assert.match((await viewer.rows())["run/kernel/spring"][0], /200 launches, size 256/);
});

test("one run has a Program tab, which stays when a plain report is added", async (viewer) => {
  await viewer.drop(example("springs-pocl"));
  await viewer.tab("Program");
  assert.match((await viewer.rows())["run/uses/1"][0], /exp.*mad.*sin/);
  await viewer.drop(example("h100"));
  await viewer.tab("Program");
  assertAny((await viewer.rows())["run/ending"], /no program was watched/);
});

test("two replays lead with a kernel's causes, and its link shows the histogram and leads on to the function", async (viewer) => {
  await viewer.click(".examples button", "A replayed program");
  assert.match((await viewer.textsInView("#differences .title"))[0], /^Kernel \w+ differs because /);
  assertAny(await viewer.texts("#differences .title"), /start and energy give the same bits/);
  await viewer.click('[data-finding="kernel-differs"] a');
  assertAny(await viewer.texts("#replay .histogram caption"), /ULP/);
  assertAny(await viewer.texts("#replay"), /probe prelude/);
  assert.equal((await viewer.rows())["replay/results/spring"][0], "as captured");
  assertAny(await viewer.texts("#replay details a"), /Precision: sin/);
});

test("a replay by itself says which kernels depart from the capture", async (viewer) => {
  await viewer.drop(example("replay-h100"));
  assert.match((await viewer.textsInView("#differences .title"))[0], /other results on H100 than in the capture/);
});

test("a replay on two devices of one machine hides no rows of the other tabs", async (viewer) => {
  const report = JSON.parse(readFileSync(example("replay-h100"), "utf8"));
  for (const { runs } of report.replay.kernels) runs.push({ ...runs[0], device: { platform: 0, device: 0 } });
  await viewer.drop(write("both.json", JSON.stringify(report)));
  await viewer.tab("Properties");
  assert.ok("CL_DEVICE_ADDRESS_BITS" in (await viewer.rows()));
});
