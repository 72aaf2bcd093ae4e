"""Job routers and the batch systems behind them."""
