"""The values of expressions on trial designs."""
