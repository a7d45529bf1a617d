"""What a repository says, read from its files. No program is run, git included."""
