"""From a file to rows of numbers, in a straight line:

bytes → `text` → `formats` → a `table` → `columns` → a `dataset` → its `terms` → their `encoding`
"""
