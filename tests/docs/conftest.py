from importlib.util import find_spec

# The search for doctests imports every module, and these two need the packages of requirements/docs.txt.
collect_ignore = [] if find_spec("markdown") and find_spec("latex2mathml") else ["extension.py", "mathml.py"]
