// The adapter for `refclf conform`: one line of JSON in, one line out.

import { createInterface } from "node:readline";
import * as arithmetic from "./operations/arithmetic.mjs";
import * as fits from "./operations/fits.mjs";
import * as lasso from "./operations/lasso.mjs";
import * as losses from "./operations/losses.mjs";
import * as lp from "./operations/lp.mjs";
import * as modelFile from "./operations/model_file.mjs";
import * as multiclass from "./operations/multiclass.mjs";
import * as optimisers from "./operations/optimisers.mjs";
import * as perceptron from "./operations/perceptron.mjs";
import * as positiveOnly from "./operations/positive_only.mjs";
import * as probabilities from "./operations/probabilities.mjs";
import * as safeguards from "./operations/safeguards.mjs";
import * as svm from "./operations/svm.mjs";
import * as tuning from "./operations/tuning.mjs";
import * as words from "./operations/words.mjs";

const STAGES = [
  arithmetic,
  losses,
  perceptron,
  optimisers,
  fits,
  lp,
  svm,
  multiclass,
  positiveOnly,
  modelFile,
  lasso,
  tuning,
  probabilities,
  words,
  safeguards,
];
const OPERATIONS = new Map(STAGES.flatMap((stage) => Object.entries(stage.operations)));

// JSON has no infinity or NaN, so they travel as their names. In a model and its rows those are only text.
const revive = (_, value) => (["Infinity", "-Infinity", "NaN"].includes(value) ? Number(value) : value);
const replace = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);

function answer({ id, operation, input }) {
  try {
    if (!OPERATIONS.has(operation)) throw new Error(`There is no operation ${operation}.`);
    return { id, result: OPERATIONS.get(operation)(input) };
  } catch (error) {
    return { id, error: error.message };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply = answer(request.operation === "predict" ? request : JSON.parse(line, revive));
  console.log(JSON.stringify(reply, replace));
}
