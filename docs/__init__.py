"""Without this file `docs` is a namespace package, and any installed package of that name hides its tools."""
