import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { example, write } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();

test("a dropped needs file judges every device, and a misspelt one is named", async (viewer) => {
  const needs = readFileSync(new URL("../../examples/needs.toml", import.meta.url), "utf8");
  await viewer.drop(example("pocl-3.1"), example("rusticl"), write("needs.toml", needs));
  assert.deepEqual(await viewer.texts("#needs summary .outcome"), ["met", "unmet"]);
  assertAny(await viewer.texts("#needs li p"), /Update Mesa/);

  await viewer.drop(write("typo.toml", "[[need]]\nextention = 'cl_khr_fp64'"));
  assertAny(await viewer.texts(".problems li"), /typo\.toml.*did you mean `extension`/);
  assert.equal((await viewer.texts("#needs .machine")).length, 2);
});

test("a section that one side lacks is not called equal", async (viewer) => {
  await viewer.drop(example("pocl-3.1"), example("before-mesa"));
  await viewer.tab("Precision");
  assertAny(await viewer.texts(".note"), /Nothing here could be compared/);
});

test("the heat map marks a wrong prescribed value beside its error", async (viewer) => {
  await viewer.drop(example("h100"));
  await viewer.tab("Precision");
  const rows = await viewer.rows();
  assert.deepEqual(["lgamma", "lgamma_r"].map((name) => rows[`precision/f32/default/${name}`][0].startsWith("!")), [false, true]);
});

test("speeds are drawn as bars, the fastest longest", async (viewer) => {
  await viewer.drop(example("pocl-3.1"), example("h100"));
  await viewer.tab("Speed");
  const bars = '[data-key="speed/fp32"] rect';
  const [cpu, gpu] = await viewer.page.$$eval(bars, (all) => all.map((bar) => parseFloat(bar.getAttribute("width") ?? "")));
  assert.ok(cpu < 5 && gpu > 80, `${cpu} and ${gpu}`);
});
