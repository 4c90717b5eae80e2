"""The game: state + event + dice gives a new state and its explanation. No I/O, clock or randomness."""
