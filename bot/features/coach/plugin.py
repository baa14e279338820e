"""The coach grades every finished round."""

from bot.features.coach.grader import grade
from bot.features.coach.store import grades
from bot.features.plugins import Plugin
from bot.jobs.feed import Consumer

PLUGIN = Plugin(consumers={"grades": Consumer(grade, grades.file)})
