"""Reading and marking answers, one module a kind. Pure: no files, clock or global state."""
