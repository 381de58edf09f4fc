"""Everything that reads or changes a race. Each change is made inside `locking.changing`, which locks the race."""
