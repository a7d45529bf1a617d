"""The subcommands that need no model tools."""
