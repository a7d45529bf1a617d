"""The subcommands that build and measure models."""
