"""The solver. `search` is the way in. The kernels load Numba, which takes a second, so they are imported on demand."""
