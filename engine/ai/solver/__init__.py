"""The mathematics behind `perfect`, the odds and the Review. The bot never imports it."""
