"""From text or Python objects to a table. Nothing here decides what a column means."""
