"""The solver. Only `answers` is light to import: every other module loads Numba, which takes about a second."""
