"""Challenges and badges count every finished round."""

from bot.features.plugins import Plugin
from bot.features.rewards import counting
from bot.features.rewards.store import progress
from bot.jobs.feed import Consumer

CONSUMER = "rewards"
PLUGIN = Plugin(consumers={CONSUMER: Consumer(counting.study, progress.file)})
