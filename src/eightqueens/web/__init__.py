"""A small server on loopback: an adapter from HTTP to `eightqueens.api`, and its guards."""
