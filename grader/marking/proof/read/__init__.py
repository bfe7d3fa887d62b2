"""From typed text to statements and trees. Nothing here sees a definition or a key."""
