"""From a file to text, and from text to skills and a proposal. Pure functions."""
