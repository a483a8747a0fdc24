import assert from "node:assert/strict";
import { twoDevices, variant } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();
const UNITS = "CL_DEVICE_MAX_COMPUTE_UNITS";
const abc = [101, 102, 103].map((units, at) => variant("pocl-3.1", "abc"[at], { [UNITS]: units }));
const [pocl, h100, rusticl] = ["pocl-3.1", "h100", "rusticl"].map((name) => variant(name, name));

test("a line of the summary jumps to its row, and Back returns", async (viewer) => {
  await viewer.drop(pocl, rusticl);
  await viewer.click('[data-finding="fp64-differs"] summary');
  assertAny(await viewer.texts("details[open] li"), /Build log/);
  await viewer.click('[data-finding="fp64-differs"] a');
  assert.match(viewer.page.url(), /#tab=checks&row=1\.check/);
  assertAny(await viewer.textsInView("tr.open th"), /^Double precision$/);
  assertAny(await viewer.texts("tr.open .detail"), /error/);
  await viewer.back();
  assert.deepEqual(await viewer.texts(".tabs [aria-current]"), ["Summary"]);
});

test("the differences-only switch hides equal rows and says so", async (viewer) => {
  await viewer.drop(...abc);
  await viewer.tab("Properties");
  assert.deepEqual(await viewer.rows(), { [UNITS]: ["101", "102", "103"] });
  assertAny(await viewer.texts(".note"), /Hidden: \d+ rows/);
  await viewer.click("#differences-only");
  assert.deepEqual((await viewer.rows()).CL_DEVICE_ADDRESS_BITS?.length, 3);
  assert.deepEqual(Object.keys(await viewer.rows("tr.differs")), [UNITS]);
});

test("search takes labels, CL names and values, and is one step of the history", async (viewer) => {
  await viewer.drop(pocl, h100);
  await viewer.fill("#search", "compute units");
  assert.ok(UNITS in (await viewer.rows()));
  await viewer.back();
  assert.equal(await viewer.page.$eval("input#search", (input) => input.value), "");
  await viewer.fill("#search", "cl_device_max_compute_u");
  assert.deepEqual(Object.keys(await viewer.rows()), [UNITS]);
  await viewer.fill("#search", "80GB HBM3");
  assert.ok("CL_DEVICE_NAME" in (await viewer.rows()));
  await viewer.fill("#search", "no such thing");
  assertAny(await viewer.texts(".note"), /Nothing matches/);
});

test("a long list of matches is drawn in pages", async (viewer) => {
  await viewer.drop(pocl, h100);
  await viewer.fill("#search", "cl_");
  const [matches] = (await viewer.texts(".tabs .count")).map(Number);
  assert.ok(Object.keys(await viewer.rows()).length < matches);
  await viewer.click("#more");
  assert.equal((await viewer.texts("tr[data-key]")).length, matches);
});

test("an open row gives the exact value and the meaning", async (viewer) => {
  await viewer.drop(variant("pocl-3.1", "a", { CL_DEVICE_GLOBAL_MEM_SIZE: 2 ** 33 }));
  await viewer.tab("Properties");
  assert.deepEqual((await viewer.rows()).CL_DEVICE_GLOBAL_MEM_SIZE, ["8 GiB"]);
  await viewer.click('[data-key="CL_DEVICE_GLOBAL_MEM_SIZE"] button');
  assertAny(await viewer.texts("tr.open .detail"), /8589934592/);
  assertAny(await viewer.texts("tr.explanation"), /From OpenCL/);
});

test("columns are renamed, moved, made the baseline and removed, and Back undoes it", async (viewer) => {
  const marked = () => viewer.texts("td.marked");
  await viewer.drop(...abc);
  await viewer.tab("Properties");
  assert.deepEqual(await marked(), ["102", "103"]);
  await viewer.onColumn("b", "Make baseline");
  assert.deepEqual(await marked(), ["101", "103"]);
  await viewer.onColumn("c", "Move left");
  await viewer.onColumn("a", "Move right");
  assert.deepEqual(await viewer.rows(), { [UNITS]: ["103", "101", "102"] });
  await viewer.click("button.column strong", "a");
  await viewer.fill("dialog input", "CI/new\n");
  await viewer.closeDialog();
  assert.deepEqual(await viewer.columns(), ["c", "CI/new", "b"]);
  await viewer.onColumn("c", "Remove report");
  assert.deepEqual(await viewer.columns(), ["CI/new", "b"]);
  await viewer.back();
  assert.deepEqual(await viewer.columns(), ["c", "CI/new", "b"]);
  await viewer.back();
  assert.deepEqual(await viewer.columns(), ["c", "a", "b"]);
});

test("any devices become columns, from one report too", async (viewer) => {
  await viewer.drop(twoDevices());
  await viewer.click("#reports");
  await viewer.click("dialog .device", "llvmpipe");
  await viewer.click("dialog .device", "Portable");
  await viewer.closeDialog();
  await viewer.tab("Properties");
  assert.deepEqual((await viewer.rows()).CL_PLATFORM_NAME, ["rusticl", "Portable Computing Language"]);
  await viewer.onColumn("llvmpipe", "Move right");
  assert.deepEqual((await viewer.rows()).CL_PLATFORM_NAME, ["Portable Computing Language", "rusticl"]);
  await viewer.onColumn("Portable", "Remove column");
  assert.deepEqual((await viewer.rows()).CL_PLATFORM_NAME, ["rusticl"]);
  await viewer.click("#reports");
  await viewer.click("dialog button", "Pair automatically");
  assert.equal((await viewer.texts("table.grid")).length, 2);
});

test("headers and row labels stay in view at 400 px, and the page does not overflow", async (viewer) => {
  await viewer.page.setViewport({ width: 400, height: 800 });
  await viewer.drop(pocl, h100, rusticl, abc[0]);
  await viewer.tab("Properties");
  await viewer.page.$eval("main", (main) => main.scrollTo(2000, 1500));
  assert.ok(await viewer.page.$eval("main", (main) => main.scrollLeft > 0 && main.scrollTop > 0));
  assertAny(await viewer.textsInView("thead .column strong"), /^a$/);
  assert.ok((await viewer.textsInView('th[scope="row"]')).length > 0);
  assert.equal(await viewer.page.evaluate(() => document.documentElement.scrollWidth), 400);
});

test("the heat map switches type and mode, and opens a function", async (viewer) => {
  await viewer.drop(pocl, h100);
  await viewer.click('[data-finding="bits-differ"] a');
  await viewer.click("#differences-only");
  const rows = await viewer.rows();
  assert.match(rows["precision/f32/default/sin"][1], /^≠\d/);
  assert.match(rows["precision/f32/default/fabs"][1], /^=0$/);
  await viewer.click(".switches button", "fast-relaxed-math");
  assert.ok("precision/f32/fast-relaxed-math/sin" in (await viewer.rows()));
  await viewer.click(".switches button", "f64");
  await viewer.click('[data-key="precision/f64/default/sin"] td');

  assert.deepEqual(await viewer.texts("dialog .keys li"), ["Apocl-3.1", "Bh100", "limit: 4 ULP"]);
  assert.equal((await viewer.texts('dialog .axes path[d^="M"]')).length, 3);
  const [input] = await viewer.texts("dialog dd code");
  assert.match(input, /0x/);
  await viewer.click("dialog summary");
  await viewer.click("dialog button", "Copy kernel");
  await viewer.page.waitForSelector("dialog .status:not(:empty)");
  const kernel = await viewer.clipboard();
  assert.ok(kernel.startsWith(`// sin(${input})`) && kernel.includes("double x = as_double(x_bits);"), kernel);
  await viewer.back();
  assert.deepEqual(await viewer.texts("dialog"), []);
});

test("the sampler's staircase is plotted against the ideal line", async (viewer) => {
  await viewer.drop(pocl, h100);
  await viewer.click('[data-finding="sampler-differs"] a');
  assert.deepEqual(await viewer.textsInView(".explanation .keys li"), ["Apocl-3.1", "Bh100", "ideal"]);
  const levels = await viewer.page.$$eval('.explanation .axes path[class^="series"]', (paths) =>
    paths.map((path) => new Set(path.getAttribute("d")?.match(/ [\d.]+/g)).size),
  );
  assert.deepEqual(levels, [65, 5]);
});

test("the keyboard reaches a function, and the focus comes back from its dialog", async (viewer) => {
  /** @param {RegExp} label */
  const activate = async (label) => {
    for (let presses = 0; !label.test(await viewer.focused()); presses++) {
      assert.ok(presses < 60, `Tab never reaches ${label}`);
      await viewer.page.keyboard.press("Tab");
    }
    await viewer.press("Enter");
  };
  await viewer.drop(pocl, h100);
  await activate(/^Precision/);
  await activate(/^acos$/);
  assertAny(await viewer.texts("dialog h2"), /^acos, f32/);
  await viewer.closeDialog();
  assert.equal(await viewer.focused(), "acos");
});

test("the theme follows the system until it is switched, and is remembered", async (viewer) => {
  const isDark = () => viewer.page.$eval("body", (body) => getComputedStyle(body).backgroundColor !== "rgb(255, 255, 255)");
  await viewer.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  assert.equal(await isDark(), true);
  await viewer.click("#theme");
  assert.equal(await isDark(), false);
  await viewer.reload();
  assert.equal(await isDark(), false);
});

test("Copy is a few keys away after a load, and the focus survives Move and Remove", async (viewer) => {
  await viewer.click(".examples button", "Five drivers");
  for (let presses = 0; presses < 3; presses++) await viewer.press("Tab");
  assert.equal(await viewer.focused(), "copy");
  await viewer.forget();
  await viewer.drop(...abc);
  await viewer.click("button.column strong", "b");
  await viewer.click("dialog button", "Move left");
  assert.equal(await viewer.focused(), "Move left");
  await viewer.click("dialog button", "Remove");
  assert.equal(await viewer.focused(), "reports");
  await viewer.press("Enter");
  await viewer.click("dialog button", "Remove");
  assert.equal(await viewer.focused(), "Close");
});

test("on a phone, default file names give way to whole device names, and a third column is announced", async (viewer) => {
  await viewer.page.setViewport({ width: 400, height: 800 });
  await viewer.drop(...["h100", "pocl-3.1", "rusticl"].map((name, at) => variant(name, `opencl-report-2026010${at}-120000.json`)));
  await viewer.tab("Properties");
  assert.match((await viewer.textsInView("thead .column strong")).join("|"), /^NVIDIA H100 80GB HBM3\|pthread-[^|…]+(\||$)/);
  assert.ok(await viewer.page.$eval("thead .column strong", (name) => name.scrollWidth <= name.clientWidth));
  assert.ok(await viewer.page.$eval(".more-columns", (hint) => hint.checkVisibility() && hint.textContent === "3 columns →"));
});

test("a device link says that it filters, and the filter can be lifted", async (viewer) => {
  await viewer.drop(twoDevices());
  await viewer.click(".tree a", "llvmpipe");
  assertAny(await viewer.textsInView("#chosen"), /Showing only llvmpipe/);
  await viewer.click("#chosen a");
  assert.equal((await viewer.texts("table.grid")).length, 2);
});
