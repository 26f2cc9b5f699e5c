import { predict } from "../predict.mjs";

export const operations = {
  predict: ({ model, rows }) => rows.map((row) => predict(model, row)),
};
