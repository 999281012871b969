// The sites that the tests read. Each function gives a folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * The value of an environment variable that CTest sets.
 * @param {string} name
 */
function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run this test through ctest`);
  return value;
}

/** An empty folder, which is removed when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "site-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** The project's own site, as the target `site` wrote it. */
export const published = () => resolve(setting("SITE"));

/** @param {string} name of a file in fixture/ */
const inFixture = (name) => fileURLToPath(new URL(`fixture/${name}`, import.meta.url));

/**
 * A function that gives the site of the project in fixture/, and writes it on the first call.
 * @param {string[]} options for clausetrace
 */
function fixtureSite(...options) {
  /** @type {string | undefined} */
  let written;
  return () => {
    if (written) return written;
    const folder = join(scratchFolder(), "any prefix");
    const command = ["site", "--config", inFixture("clausetrace.toml"), "--out", folder, ...options];
    const run = spawnSync(setting("CLAUSETRACE"), command, { encoding: "utf8" });
    assert.equal(run.status, 1, run.stderr);
    return (written = folder);
  };
}

/** It has every status, and findings. */
export const specimen = fixtureSite();

/** The same with a mutation report. */
export const mutatedSpecimen = fixtureSite("--mutants", inFixture("mutation.json"));
