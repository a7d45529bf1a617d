"""What the writer's text has taught us. It is held in memory only."""
