"""A prediction as one query, which SQLite, DuckDB and PostgreSQL all run.

refusals      what a database cannot do faithfully
unrolling     runs the program's loops, and leaves `expressions`
query         arranges those in stages
"""
