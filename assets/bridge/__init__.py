"""Runs a file written for CS188 or CS50 AI on Plyground's behalf, on Python 3.6 or later.

Plyground starts `launch` with `python -c`, and sends the other modules in its first message.
"""
