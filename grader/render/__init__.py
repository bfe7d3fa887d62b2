"""One neutral document, written as terminal text, HTML or PDF."""
