"""The message that greets a guild which has just added the bot."""
