"""The commands: arguments in, calls out, and no mathematics."""
