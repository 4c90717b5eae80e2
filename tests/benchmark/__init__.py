"""Times the installed service beside two baselines. Run it with `python -m tests.benchmark`."""
