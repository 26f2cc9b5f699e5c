"""R's notation for a model, as in `low ~ age*smoke + log(lwt)`. It is parsed, and never evaluated.

text → its `syntax` → the `algebra` of its terms → the `roles` of the columns → the `coding` of their levels
"""
