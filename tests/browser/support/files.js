// The programs under test, and the reports that tests give them.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));

export const VIEWER = resolve(process.env.VIEWER ?? join(root, "probe/assets/viewer.html"));
const PROBE = resolve(process.env.PROBE ?? join(root, "target/debug/probe"));

const scratch = mkdtempSync(join(tmpdir(), "clscope-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const NEEDS = '[[need]]\nprecision = "fp64"\nremedy = "Start with --float."';

export function newFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

/** @param {string} name @param {string | Uint8Array} content */
export function write(name, content) {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** @param {string[]} args @param {Record<string, string>} [variables] */
export function probe(args, variables = {}) {
  const { status, stdout, stderr } = spawnSync(PROBE, args, { env: { ...process.env, ...variables }, encoding: "utf8" });
  // A diff that finds differences exits with 1.
  if (status !== 0 && status !== 1) throw new Error(`probe ${args.join(" ")}: ${stderr}`);
  return stdout;
}

/** @param {string} path */
export function project(path) {
  return join(root, path);
}

/** @param {string} name */
export function example(name) {
  return join(root, "examples", `${name}.json`);
}

/**
 * A copy of an example, with other values for some properties of each device.
 * @param {string} name @param {string} file @param {Record<string, string | number>} [properties]
 */
export function variant(name, file, properties = {}) {
  /** @type {{platforms: {devices: {properties: object}[]}[], label?: string}} */
  const report = JSON.parse(readFileSync(example(name), "utf8"));
  delete report.label;
  report.platforms.flatMap((platform) => platform.devices).forEach((device) => Object.assign(device.properties, properties));
  return write(file, JSON.stringify(report));
}

/** Fifty machines, of which node-37 has another driver. */
export function cluster() {
  return Array.from({ length: 50 }, (_, node) => variant(node === 37 ? "pocl-7" : "pocl-3.1", `node-${node}.json`));
}

/** Twenty H100s within a tenth of each other's rates, but for node13, which has a tenth of them. */
export function fleetWithASlowNode() {
  return Array.from({ length: 20 }, (_, node) => {
    /** @type {{platforms: {devices: {speed: Record<string, {ok: Record<string, number>}>}[]}[]}} */
    const report = JSON.parse(readFileSync(example("h100"), "utf8"));
    for (const rate of ["fp32", "fp64", "memory-bandwidth"]) {
      const timing = report.platforms[0].devices[0].speed[rate].ok;
      for (const figure in timing) timing[figure] *= node === 13 ? 0.1 : 1 - node / 200;
    }
    return write(`node${node}`, JSON.stringify({ ...report, label: undefined }));
  });
}

/** One machine with the devices of two examples. */
export function twoDevices(names = ["pocl-3.1", "rusticl"]) {
  /** @type {{platforms: {devices: object[]}[]}[]} */
  const reports = names.map((name) => JSON.parse(readFileSync(example(name), "utf8")));
  const platforms = reports.flatMap((report) => report.platforms).filter((platform) => platform.devices.length > 0);
  return write("both.json", JSON.stringify({ format: "clscope", version: 1, platforms }));
}
