"""The sentence encoder: fetching it, loading it, and the commands for both."""

import os

# ONNX Runtime reports to its maker unless this is set before it loads. Its own function for that comes too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
