"""Runs the bot in a pseudo-language, so that every test also looks for untranslated text.

The pseudo-language is English with other letters. Where text leaves the bot, for Discord or into
a picture, an English word is a fault. The letters are then put back, so a test reads English.
"""
