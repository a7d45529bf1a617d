"""From a model and the writer's own text to plain suggestions."""
