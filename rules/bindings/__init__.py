"""All that needs the ClassAd library. It runs in workers alone."""
