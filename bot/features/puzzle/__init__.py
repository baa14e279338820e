"""The daily puzzle: five hard hands, played once and scored by the coach."""
