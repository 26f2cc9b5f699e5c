"""From a file to rows of numbers, in a straight line:

bytes → `text` → `formats` → a `table` → `columns` → a `draft` → a `dataset` → its `terms` → their `encoding`

A `formula` may choose the columns and the terms, and `forms` has the values of its logs, powers and products.
For `predict`, a long file goes down that line in `pieces`, which wait in a `spool`.
"""
