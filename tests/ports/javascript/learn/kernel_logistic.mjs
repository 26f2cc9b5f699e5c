// Kernel logistic regression is penalised logistic regression on the rows of `kernelFeatures`.

import { solveUpper } from "../numerics/cholesky.mjs";

/** The β with w·φ(x) = Σ βᵢ K(xᵢ, x) over the landmarks. */
export const landmarkCoefficients = (features, weights) => solveUpper(features.factor, weights);
