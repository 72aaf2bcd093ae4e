"""The classifier and its training. It needs numpy, so it is imported only once a message needs it."""

import os

# Its matrices are small. More threads only spin, and on a busy login machine they made training several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
