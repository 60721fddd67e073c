"""``python -m benchmarks`` runs them all, or those that it names, and prints Markdown."""

import sys
from importlib import import_module

ALL = (
    "peers",
    "victims",
    "sliders",
    "engine",
    "tables",
    "designer",
    "events",
    "converting",
    "balancing",
    "books",
    "calculator",
    "saves",
    "party",
    "companions",
    "breadth",
    "tracker",
    "workbench",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or ALL:
        print(f"\n## {name.capitalize()}\n", flush=True)
        import_module(f"benchmarks.{name}").main()
