"""The tables of scripts/bench, by subject."""
