"""The Upcard application. Nothing in this package is a public API."""

import os

# Before NumPy loads. The coach's products are small, and on a busy machine OpenBLAS's threads spin
# against each other and make them many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
