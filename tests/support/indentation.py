"""Where Tab indents, and so nothing may be suggested unasked. Only the server knows the rule."""

LINE_STARTS = ["  ", "- ", "1. ", "# ", "• ", "> ", "- [x] "]
