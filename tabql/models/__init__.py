"""The `Model` protocol and its backends. No other package calls an inference engine."""
