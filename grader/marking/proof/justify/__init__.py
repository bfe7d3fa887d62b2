"""Whether true steps are also shown, and whether they reach each kind of goal."""
