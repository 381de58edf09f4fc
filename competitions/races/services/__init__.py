"""Everything that reads or changes a race. Each change holds the lock of `locking.changing`."""
