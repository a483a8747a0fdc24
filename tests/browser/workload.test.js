import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { example, fleetWithASlowNode, twoDevices, write } from "./support/files.js";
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

test("one report's devices share one scale, under the recommendation", async (viewer) => {
  await viewer.drop(twoDevices(["pocl-3.1", "h100"]));
  await viewer.tab("Speed");
  const bars = '[data-key="speed/fp32"] rect';
  const [cpu, gpu] = await viewer.page.$$eval(bars, (all) => all.map((bar) => parseFloat(bar.getAttribute("width") ?? "")));
  assert.ok(cpu < 1 && gpu > 80, `${cpu} and ${gpu}`);
  assertAny(await viewer.textsInView("#advice li"), /For fp32 work use NVIDIA H100/);
});

test("a slow node is named first, and leads to its rates beside the fleet's spread", async (viewer) => {
  await viewer.drop(...fleetWithASlowNode());
  await viewer.click("#differences .title a", "node13 stands out");
  const rows = await viewer.rows();
  assert.deepEqual(Object.keys(rows).sort(), ["speed/fp32", "speed/fp64", "speed/memory-bandwidth"]);
  assert.match(rows["speed/fp32"].join("|"), /^9\.\d× slower: .*\|.*19 reports from/);
  assert.equal((await viewer.texts('[data-key="speed/fp32"] .tick')).length, 19);
});

test("the heat map says what one side lacks, sorts by error, and names a vector's fault", async (viewer) => {
  await viewer.drop(example("pocl-3.1"), example("rusticl"));
  await viewer.tab("Precision");
  await viewer.click("#sort");
  assert.match((await viewer.texts(".heat-map td"))[0], /^✕ /);
  assert.match((await viewer.texts('[data-key="precision/f32/default/sin"] td'))[0], /^✕ vector /);
  await viewer.click('[data-key="precision/f32/default/sin"] td');
  assertAny(await viewer.textsInView("dialog .fault"), /On PoCL 3.1 the vector form is beyond/);
  assert.match((await viewer.textsInView("dialog dd"))[0], /beyond the limit \(vector\)/);
  await viewer.closeDialog();
  await viewer.click(".switches button", "f64");
  assertAny(await viewer.texts(".note"), /^Nothing here could be compared.*no f64 on rusticl/);
  await viewer.click(".switches button", "f32");
  await viewer.fill("#search", "f64 sin");
  assert.ok("precision/f64/default/sin" in (await viewer.rows()));
});
