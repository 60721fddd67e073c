"""The article that published the engine: its credit, and its first worked example."""

from typing import Any

ADDRESS = "campaignmastery.com/blog/the-adverse-effects-engine"
CREDIT = f"The Adverse Effects Engine was published by Campaign Mastery, at {ADDRESS}."

EXAMPLE: dict[str, Any] = {"n": 5, "t": 4}
