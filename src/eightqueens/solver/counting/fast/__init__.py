"""Counting at vector speed, with Numba. Only a large count imports this package."""
