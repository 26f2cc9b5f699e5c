"""The learning algorithms, as pure functions over lists."""
