// Asking the server for the parts of a study, as they are needed.

import { chosen, key } from "./address.js";

const MOST_KEPT = 200;
/** Longer than the server lets a try wait for the engine. */
const TIMEOUT = 30_000;

/** A refusal or, if it has no message, a request that got no answer. */
export class Failure extends Error {
  /** @param {string} message @param {boolean} isTemporary */
  constructor(message, isTemporary) {
    super(message);
    this.isTemporary = isTemporary;
  }
}

/** Rejects only with a `Failure`. @param {string} path @param {RequestInit} [options] */
async function ask(path, options) {
  const query = new URLSearchParams({
    language: chosen("language") ?? "",
    plays: chosen("plays") ?? "",
  });
  const signal = AbortSignal.timeout(TIMEOUT);
  const { status, data } = await fetch(`./${key || "-"}/${path}?${query}`, { ...options, signal })
    .then(async (response) => ({ status: response.status, data: await response.json() }))
    .catch(() => Promise.reject(new Failure("", true)));
  if (status !== 200) {
    throw new Failure(data.refused ?? "", status === 429 || status >= 500);
  }
  return data;
}

/** @type {Map<number, Promise<Decision>>} */
const decisions = new Map();

/** The decisions that were loaded before are dropped, since they may be in another language. */
export function overview() {
  decisions.clear();
  return /** @type {Promise<Overview>} */ (ask("overview"));
}

/** @param {number} index */
export function decision(index) {
  /** @type {Promise<Decision>} */
  const loading = decisions.get(index) ?? ask(String(index));
  loading.catch(() => decisions.delete(index));
  decisions.delete(index);
  decisions.set(index, loading);
  if (decisions.size > MOST_KEPT) {
    decisions.delete([...decisions.keys()][0]);
  }
  return loading;
}

/** @param {number} index @returns {Promise<StepGraph>} */
export const stepGraph = async (index) => (await ask(`${index}/steps`)).steps;

/** @param {number} index @param {Step[]} made @returns {Promise<Tried>} */
export function judge(index, made) {
  const body = JSON.stringify({ steps: made.map(([source, , die]) => [source, die]) });
  const headers = { "Content-Type": "application/json" };
  return ask(`${index}/try`, { method: "POST", body, headers });
}
