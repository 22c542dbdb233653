"""Training the networks, and playing engines against each other. This package is not installed."""

import os

# One thread, so that a seed gives one result, and two runs can share two cores.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
