collect_ignore_glob = ["*.py"]  # these are programs, and some import the oracles
