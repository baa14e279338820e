"""Chips that do not come from play: /balance, /daily, /give and the rescue stake."""
