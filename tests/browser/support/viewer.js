// Drives the page as a user would, in a browser found on PATH or named by CHROMIUM or FIREFOX.

import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { VIEWER, newFolder } from "./files.js";

/** @typedef {import("puppeteer-core").Browser} Browser */
/** @typedef {import("puppeteer-core").Page} Page */

/** @param {string} variable @param {string[]} names */
function findProgram(variable, names) {
  const paths = names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`install ${names[0]}, or set ${variable}`);
}

export function launchChromium() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  return puppeteer.launch({
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args,
    defaultViewport: { width: 1280, height: 800 },
  });
}

/** Firefox takes its folder for downloads only at its start. */
const FIREFOX_DOWNLOADS = newFolder();

export function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      "dom.events.testing.asyncClipboard": true,
      "browser.download.folderList": 2,
      "browser.download.dir": FIREFOX_DOWNLOADS,
      "browser.download.alwaysOpenPanel": false,
    },
  });
}

const NOTICES = "#reports, .problems, #needs h2";

export class Viewer {
  /** Script errors, breaches of the security policy, and requests for anything but the page. @type {string[]} */
  faults = [];

  /** @param {Page} page @param {"Chromium" | "Firefox"} [browser] */
  constructor(page, browser = "Chromium") {
    this.page = page;
    this.isFirefox = browser === "Firefox";
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => {
      const isPage = request.isNavigationRequest() && request.url().startsWith("file:");
      if (!isPage && !/^(data|blob):/.test(request.url())) this.faults.push(`request for ${request.url()}`);
    });
  }

  async open(path = VIEWER) {
    await this.page.goto(pathToFileURL(path).href);
    await this.page.waitForSelector("main");
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("main");
  }

  /** Through the file picker's input, which every browser allows. @param {string[]} files */
  async pick(...files) {
    const earlier = (await this.texts(NOTICES)).join();
    await (await this.page.$("input#file-picker"))?.uploadFile(...files);
    await this.until(async () => (await this.texts(NOTICES)).join() !== earlier);
  }

  async forget() {
    await this.click("#reports");
    await this.click("#forget");
  }

  /** The id, or else the text, of what has the focus. */
  focused() {
    return this.page.evaluate(() => document.activeElement?.id || (document.activeElement?.textContent?.slice(0, 40) ?? ""));
  }

  /** @param {string} column @param {string} button */
  async onColumn(column, button) {
    await this.click("button.column strong", column);
    await this.click("dialog button", button);
    if (!button.startsWith("Remove")) await this.closeDialog();
  }

  /** Gives what a button copies. @param {string} selector */
  async copy(selector) {
    await this.page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
    await this.click(selector);
    await this.until(async () => (await this.clipboard()) !== "nothing yet");
    return this.clipboard();
  }

  /** Waits for the frame that shows the last action. */
  async settle() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  }

  /** The browser's own drag and drop, not a synthetic event. @param {string[]} files */
  async drop(...files) {
    const earlier = (await this.texts(NOTICES)).join();
    const session = await this.page.createCDPSession();
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
    }
    await this.until(async () => (await this.texts(NOTICES)).join() !== earlier);
  }

  /** Through the real clipboard. @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press("v", { commands: ["Paste"] });
    await this.page.keyboard.up("Control");
    await this.settle();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Clicks the first match, or the first whose text has `words`. @param {string} selector */
  async click(selector, words = "") {
    const index = (await this.texts(selector)).findIndex((text) => text.includes(words));
    assert.notEqual(index, -1, `no ${selector} with "${words}"`);
    const element = (await this.page.$$(selector))[index];
    // In the middle, no pinned header covers it.
    await element.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await element.click();
    await this.settle();
  }

  /** @param {string} name */
  tab(name) {
    return this.click(".tabs a", name);
  }

  /** Replaces the text of a field. @param {string} selector @param {string} text */
  async fill(selector, text) {
    await this.page.click(selector, { count: 3 });
    await this.page.keyboard.type(text);
    await this.settle();
  }

  /** @param {import("puppeteer-core").KeyInput} key */
  async press(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  async closeDialog() {
    await this.press("Escape");
    await this.page.waitForSelector("dialog", { hidden: true });
    await this.settle();
  }

  async back() {
    await this.page.evaluate(() => new Promise((done) => (addEventListener("popstate", () => done(null)), history.back())));
    await this.settle();
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent ?? ""));
  }

  /** The text of each match that lies wholly in the window. @param {string} selector */
  textsInView(selector) {
    return this.page.$$eval(selector, (elements) => {
      const isInView = (/** @type {DOMRect} */ box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
      return elements.filter((element) => isInView(element.getBoundingClientRect())).map((element) => element.textContent ?? "");
    });
  }

  /** The column names of the first table. */
  columns() {
    return this.texts("table:first-of-type .column strong");
  }

  /** The cells of each row that is drawn, by key; the first table wins. @returns {Promise<Record<string, string[]>>} */
  rows(selector = "tr[data-key]") {
    return this.page.$$eval(selector, (rows) => {
      const cells = (/** @type {Element} */ row) => [...row.querySelectorAll("td")].map((cell) => cell.textContent);
      return Object.fromEntries(rows.toReversed().map((row) => [row.getAttribute("data-key"), cells(row)]));
    });
  }

  /** Gives the path of the file that a click downloads. @param {string} selector */
  async download(selector, words = "") {
    const downloadPath = this.isFirefox ? FIREFOX_DOWNLOADS : newFolder();
    if (!this.isFirefox) {
      const session = await this.page.browser().target().createCDPSession();
      await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath });
    }
    const earlier = readdirSync(downloadPath);
    await this.click(selector, words);
    const isWhole = (/** @type {string} */ name) => /\.(html|json)$/.test(name) && statSync(join(downloadPath, name)).size > 0;
    const finished = () => readdirSync(downloadPath).find((name) => !earlier.includes(name) && isWhole(name));
    await this.until(async () => finished() !== undefined);
    return join(downloadPath, finished() ?? "");
  }

  /** @param {() => Promise<boolean>} holds */
  async until(holds) {
    for (const deadline = Date.now() + 30_000; !(await holds()); await sleep(20)) {
      assert.ok(Date.now() < deadline, `timed out waiting for ${holds}`);
    }
    await this.settle();
  }
}

/**
 * Starts one browser for the calling file, and gives a `test` whose body gets a fresh page that must stay free of faults.
 * @param {"Chromium" | "Firefox"} [kind]
 */
export function viewerTests(kind = "Chromium") {
  /** @type {Browser} */
  let browser;
  before(async () => {
    if (kind === "Firefox") return void (browser = await launchFirefox());
    browser = await launchChromium();
    const session = await browser.target().createCDPSession();
    await session.send("Browser.grantPermissions", { permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"] });
  });
  after(() => browser.close());
  return (/** @type {string} */ name, /** @type {(viewer: Viewer) => Promise<void>} */ body) =>
    test(`${name}, in ${kind}`, async () => {
      const viewer = new Viewer(await browser.newPage(), kind);
      try {
        await body(await viewer.open());
        assert.deepEqual(viewer.faults, []);
      } finally {
        await viewer.page.close();
      }
    });
}

/** Asserts that some text matches. @param {string[]} texts @param {RegExp} pattern */
export function assertAny(texts, pattern) {
  assert.ok(texts.some((text) => pattern.test(text)), `nothing matches ${pattern} in:\n${texts.join("\n")}`);
}
