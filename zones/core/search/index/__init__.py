"""The derived index: NumPy arrays in files that every web process maps, and that one writer appends to."""
