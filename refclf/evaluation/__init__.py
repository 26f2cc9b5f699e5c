"""How good a model is: metrics, curves and cross-validation."""
