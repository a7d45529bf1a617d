"""Where the writer's own text comes from: open buffers, folders, word lists, commit messages."""
