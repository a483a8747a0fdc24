// Writes a picture of every view, in both themes, wide and narrow, into the folder given.

import { mkdirSync } from "node:fs";
import { tour } from "./support/tour.js";
import { Viewer, launchChromium } from "./support/viewer.js";

const [folder = "screenshots"] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const browser = await launchChromium();
for (const theme of ["light", "dark"]) {
  for (const width of [1280, 400]) {
    const viewer = new Viewer(await browser.newPage());
    await viewer.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
    await viewer.page.setViewport({ width, height: 800 });
    await tour(await viewer.open(), async (view) => {
      await viewer.page.screenshot({ path: `${folder}/${theme}-${width}-${view.toLowerCase().replace(" ", "-")}.png` });
    });
  }
}
await browser.close();
