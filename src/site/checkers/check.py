"""Checks a tercet site."""
