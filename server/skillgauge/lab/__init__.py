"""Review, evaluation and optimization: the only code that calls a model or runs a user's command."""
