"""The terminal front ends: plain lines, JSON views and the full screen."""
