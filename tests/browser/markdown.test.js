// What is copied is what was seen. Markdown goes through cmark-gfm, which is GitHub's renderer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { NEEDS, fleetWithASlowNode, probe, variant } from "./support/files.js";
import { assertAny, viewerTests } from "./support/viewer.js";

const test = viewerTests();
const [pocl, rusticl] = ["pocl-3.1", "rusticl"].map((name) => variant(name, name));

/** @typedef {import("./support/viewer.js").Viewer} Viewer */
/** @typedef {{label: string, marked: boolean[]}} Row */

/**
 * What a reader of the ticket gets: the text outside the folds, and each fold with its heading and rows.
 * @param {Viewer} viewer @param {string} markdown
 */
function rendered(viewer, markdown) {
  const extensions = ["table", "autolink", "strikethrough", "tagfilter"].flatMap((name) => ["--extension", name]);
  const html = execFileSync("cmark-gfm", ["--unsafe", ...extensions], { input: markdown, encoding: "utf8" });
  return viewer.page.evaluate((html) => {
    const { body } = new DOMParser().parseFromString(html, "text/html");
    const elements = [...new Set([...body.querySelectorAll("*")].map((element) => element.localName))];
    const folds = [...body.querySelectorAll("details")].map((fold) => {
      const rows = [...fold.querySelectorAll("tbody tr")].map((row) => {
        const [label, ...cells] = [...row.children].map((cell) => cell.textContent ?? "");
        return { label, marked: cells.map((cell) => /^(≠|[\d.]+× )/.test(cell)) };
      });
      fold.remove();
      return { heading: fold.querySelector("summary")?.textContent ?? "", rows };
    });
    return { open: body.textContent ?? "", folds, elements };
  }, html);
}

/** @param {Viewer} viewer @returns {Promise<Row[]>} */
function rowsOnScreen(viewer) {
  return viewer.page.$$eval("tr[data-key]", (rows) =>
    rows.map((row) => ({
      label: row.querySelector("button")?.firstChild?.textContent ?? "",
      marked: [...row.querySelectorAll("td")].map((cell) => cell.matches(".marked, .paced, :has(.other)")),
    })),
  );
}

/** @param {Row[]} copied @param {Row[]} seen */
function assertSameRows(copied, seen) {
  assert.deepEqual(copied.map((row) => row.marked), seen.map((row) => row.marked));
  seen.forEach((row, at) => assert.ok(copied[at].label.endsWith(row.label), `${copied[at].label} for ${row.label}`));
}

for (const [name, files] of Object.entries({ "two drivers": [pocl, rusticl], "a fleet": fleetWithASlowNode() })) {
  test(`screen, Markdown and terminal have the same rows and marks for ${name}`, async (viewer) => {
    await viewer.drop(...files);
    const markdown = await viewer.copy("#copy");
    assert.equal(markdown, probe(["diff", ...files, "--format", "markdown"]));
    const { folds } = await rendered(viewer, markdown);
    const copied = (/** @type {string} */ tab) => folds.filter((fold) => fold.heading.startsWith(`${tab} (`)).flatMap((fold) => fold.rows);

    const tabs = await viewer.page.$$eval(".tabs a", (tabs) => tabs.slice(1).map((tab) => tab.firstChild?.textContent ?? ""));
    for (const tab of tabs) {
      await viewer.tab(tab);
      const seen = await rowsOnScreen(viewer);
      if (tab === "Precision") {
        assert.deepEqual(await viewer.texts(".tabs [aria-current] .count"), [String(copied(tab).length)]);
        assertSameRows(copied(tab).filter((row) => row.label.startsWith("f32 with default")), seen);
      } else {
        assertSameRows(copied(tab), seen);
      }
    }

    const rows = folds.flatMap((fold) => fold.rows);
    const [, tables] = probe(["diff", ...files]).split(/\nMarked against .*([^]*)/);
    assert.equal(tables.match(/^  \S/gm)?.length, rows.length);
    assert.equal(tables.match(/≠|× (slower|faster)/g)?.length, rows.flatMap((row) => row.marked).filter(Boolean).length);
    assert.ok(copied("Speed").length > 0);
  });
}

test("a ticket opens with a short answer, which has the needs", async (viewer) => {
  await viewer.drop(pocl, rusticl);
  await viewer.paste(NEEDS);
  const { open } = await rendered(viewer, await viewer.copy("#copy"));
  assert.match(open, /rusticl has no device that meets every need[^]*Start with --float[^]*fp64\) will not build on rusticl/);
  assert.ok(open.length < 4000, open);
});

test("a tab, a search or the rows behind a difference can be copied alone", async (viewer) => {
  const check = async (/** @type {RegExp} */ caption) => {
    const { open, folds } = await rendered(viewer, await viewer.copy("#copy-rows"));
    assert.match(open, caption);
    assertSameRows(folds.flatMap((fold) => fold.rows), await rowsOnScreen(viewer));
  };
  await viewer.drop(pocl, rusticl);
  await viewer.click('[data-finding="capabilities-differ"] a');
  await check(/Capabilities differ/);
  await viewer.tab("Precision");
  await check(/Precision Hidden: \d+ rows with equal values/);
  await viewer.tab("Properties");
  await viewer.fill("#search", "workgroup");
  await check(/Properties, searched for "workgroup"/);
});

test("a copy that is cut says so on the page, and its headings count what is there", async (viewer) => {
  await viewer.drop(pocl, rusticl, variant("h100", "h100"));
  await viewer.click("#differences-only");
  const { folds } = await rendered(viewer, await viewer.copy("#copy"));
  assertAny(await viewer.texts(".status"), /^Copied, without \d+ rows/);
  assertAny(folds.map((fold) => fold.heading), /\(\d+ of \d+ rows\)/);
  for (const { heading, rows } of folds.filter((fold) => fold.rows.length > 0)) assert.match(heading, new RegExp(`\\(${rows.length} `));
});

test("markup from a driver stays text", async (viewer) => {
  await viewer.drop(variant("pocl-3.1", "a|b", { CL_DEVICE_NAME: "</details><img src=x> [a](b) ~~c~~ www.example.com | d" }), rusticl);
  const { elements } = await rendered(viewer, await viewer.copy("#copy"));
  assert.deepEqual(elements.filter((name) => ["a", "img", "del"].includes(name)), []);
});
