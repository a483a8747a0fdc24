import assert from "node:assert/strict";
import axe from "axe-core";
import { tour } from "./support/tour.js";
import { viewerTests } from "./support/viewer.js";

const test = viewerTests();

for (const [theme, width] of /** @type {const} */ ([["light", 1280], ["dark", 400]])) {
  test(`axe-core finds nothing serious in any view, ${theme} at ${width} px`, async (viewer) => {
    await viewer.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
    await viewer.page.setViewport({ width, height: 800 });
    await viewer.page.evaluate(axe.source);
    /** @type {string[]} */
    const found = [];
    await tour(viewer, async (view) => {
      const results = viewer.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false }).then((all) => all.violations)");
      const violations = /** @type {axe.Result[]} */ (await results);
      const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      found.push(...grave.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`));
    });
    assert.deepEqual(found, []);
  });
}
