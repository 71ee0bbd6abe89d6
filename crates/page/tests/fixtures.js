// Answers each scenario in WebAssembly, and compares that with the snapshot of the native program.
// Usage: node fixtures.js MODULE.wasm FOLDER
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

import { startEngine } from "../assets/script/engine.js";

/** A scenario that takes longer is not a small one. */
const SECONDS = 1;
const LEAST_SHARE = 0.75;

const [file, folder] = process.argv.slice(2);
const module = await WebAssembly.compile(readFileSync(file));
const scenarios = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ron")).sort();
const [same, large, wrong] = [[], [], []];
let answer = await startEngine(module);
for (const name of scenarios) {
  const scenario = readFileSync(join(folder, name), "utf8");
  const began = performance.now();
  const { reply, isSpent } = answer(JSON.stringify({ scenario, seconds: SECONDS }));
  // An answer may leave out what it can do without, once its time is up.
  const isLate = performance.now() - began >= 1000 * SECONDS;
  if (isSpent) answer = await startEngine(module);
  const { snapshot, status, error } = JSON.parse(reply);
  const accepted = readFileSync(join(folder, name.replace(/ron$/, "snap")), "utf8").replace(/^---\n.*?\n---\n/s, "");
  if (snapshot?.trim() === accepted.trim()) same.push(name);
  else if (status === "over_budget" || isLate) large.push(name);
  else wrong.push(`${name} differs:\n${error ?? snapshot}`);
}
for (const puzzle of new Set(scenarios.map((name) => dirname(name)))) {
  if (!same.some((name) => dirname(name) === puzzle)) wrong.push(`No scenario of ${puzzle} was answered.`);
}
if (same.length < LEAST_SHARE * scenarios.length) wrong.push("Too few were answered in time.");
console.log([`Left out as too large: ${large.join(" ")}`, ...wrong].join("\n"));
console.log(`${same.length} of ${scenarios.length} answers are the native ones, and ${wrong.length} checks failed.`);
process.exitCode = wrong.length > 0 ? 1 : 0;
