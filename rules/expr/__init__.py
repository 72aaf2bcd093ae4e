"""ClassAd expressions and shell command lines."""
