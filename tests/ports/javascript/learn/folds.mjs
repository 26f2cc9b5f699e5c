// Split rows into folds that each have the classes in the same proportions as the whole.

import { filled } from "../builtins.mjs";

/** Each row's fold. */
export function stratifiedFolds(labels, folds, generator) {
  const foldOf = filled(labels.length, 0);
  for (const [dealt, i] of shuffledClasses(labels, generator).flat().entries()) foldOf[i] = dealt % folds;
  return foldOf;
}

/** The rows of each class, shuffled. A Map keeps the classes in the order met; an object would sort them. */
export function shuffledClasses(labels, generator) {
  const members = new Map();
  for (const i of generator.shuffled(labels.length)) {
    if (!members.has(labels[i])) members.set(labels[i], []);
    members.get(labels[i]).push(i);
  }
  return [...members.values()];
}
