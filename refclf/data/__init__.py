"""From a file to rows of numbers, in a straight line:

bytes → `text` → `formats` → a `table` → `columns` → a `dataset` → its `terms` → their `encoding`

For `predict`, a long file goes down that line in `pieces`, which wait in a `spool`.
"""
