"""From tokens to a model, one module for each stage."""
