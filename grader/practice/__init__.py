"""A student's own practice: the current variants, and the record of attempts."""
