"""The model file, and scoring with what it holds."""
