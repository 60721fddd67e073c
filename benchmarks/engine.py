"""All 128 combinations of options: under the sliders, against a victim, and at the limits."""

import multiprocessing
import random
import resource
import statistics
from itertools import product

import aee_analysis as aee
from aee_analysis.poison.poison import READINGS, SPARES
from aee_analysis.poison.presets import SCHEMES
from aee_analysis.poison.report import report
from tests.oracle import COMBINATIONS, SWITCHES, name_of

from .timing import cold, duration, print_table, seconds

HARM = {"HP": [1, 5, 10, 20]}
SIZES = [(2, 12), (3, 7), (5, 4), (7, 11), (9, 2), (11, 9), (12, 12)]
HEADINGS = "cases", "median", "worst", "worst case"
MEMORY_CAP = 2 << 30  # of address space, which counts more than is ever touched


def title(poison):
    inputs = poison.inputs()
    inputs.pop("victim", None)
    inputs["harm"] = "/".join(poison.levels)
    return ", ".join(name if value is True else f"{name} {value}" for name, value in inputs.items())


def row(name, times):
    """``times`` has the seconds for each case, by name."""
    worst = max(times, key=times.get)
    return [
        name,
        len(times),
        duration(statistics.median(times.values())),
        duration(times[worst]),
        worst,
    ]


def explorer_row(name, poisons):
    """Its last cell counts the plots that stopped short, and offered to work out the rest."""
    explorer, times, short = aee.explore(), {}, 0
    for poison in {title(each): each for each in poisons}.values():
        times[title(poison)] = seconds(explorer.show, poison)
        assert explorer.poison == poison, explorer.message.value
        short += explorer.finish.layout.display is None
    slow = sum(spent > 0.25 for spent in times.values())
    return [*row(name, times), slow, short]


def every(sizes, extra=lambda n, options: {}):
    for options, (n, t) in product(COMBINATIONS, sizes):
        yield aee.Poison(n, t, **{"harm": HARM} | options | extra(n, options))


def anywhere(count):
    """Random positions of every control but the victim's, with N and T from 2 to 12."""
    draw = random.Random(1)
    harms = [HARM, *SCHEMES.values(), *(each.harm for each in aee.examples().values())]
    for _ in range(count):
        n, options = draw.randint(2, 12), draw.choice(COMBINATIONS)
        triggers = {
            "rises": {draw.randint(2, 4): draw.randint(1, 2)},
            "reset": draw.randint(1, n),
            "fail": draw.randint(1, n),
            "max_rolls": draw.randint(1, 60),
        }
        yield aee.Poison(
            n,
            draw.randint(2, 12),
            **options,
            **{name: draw.random() < 0.3 for name in READINGS},
            **{name: value for name, value in triggers.items() if draw.random() < 0.2},
            fixed=options["bang"] and draw.randint(1, n - 1),
            spare=draw.choice(SPARES),
            harm=draw.choice(harms),
        )


def victim_row(name, victim):
    def work(options):
        return aee.analyse(n=8, t=8, harm=HARM, victim=victim, **options).outcomes

    return row(name, {name_of(options): seconds(work, options) for options in COMBINATIONS})


def limit_row(name, n, t, combinations):
    """Runs in a process of its own, under a cap on memory and time."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (300, 300))
    times = {
        name_of(each): seconds(lambda o: report(aee.analyse(n=n, t=t, **o)), each)
        for each in combinations
    }
    return row(f"{name} (peak {peak_megabytes()} MB)", times)


def refusal_row():
    """The chains that are past a limit, among every combination at some large sizes."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    aee.analyse(n=2, t=2, worse=True).outcomes  # noqa: B018 (the imports)
    refused, troll = [], aee.Victim({"HP": 10_000}, recovery={"HP": 2})

    def attempt(poison):
        try:
            aee.analyse(poison).chances  # noqa: B018
        except ValueError:
            refused.append(title(poison))

    poisons = *every([(100, 1000)]), *every([(30, 100)], lambda *_: {"victim": troll})
    spent = {title(poison): seconds(attempt, poison) for poison in poisons}
    times = {name: spent[name] for name in refused}
    return row("refusals at N = 100, T = 1,000, or with 10,000 HP", times)


def peak_megabytes():
    with open("/proc/self/status", encoding="utf-8") as status:  # noqa: PTH123
        return next(int(line.split()[1]) >> 10 for line in status if line.startswith("VmHWM"))


def memory_growth():
    """The peak memory after 1,000 slider moves, and after 1,000 more."""
    explorer, peaks = aee.explore(), []
    for move in range(2000):
        explorer.change(n=1 + move * 7 % 20, t=1 + move % 29, exhaustion=move % 3 == 0)
        peaks.append(peak_megabytes())
    return peaks[999], peaks[-1]


def main():
    cold()
    aee.analyse(n=2, t=2, worse=True).outcomes  # noqa: B018 (the imports)
    few = SIZES[2::2]
    singles = [{}, *({name: True} for name in SWITCHES)]
    redraws = {
        "every combination of options": every(SIZES),
        "with all dice but one fixed": every(few, lambda n, o: {"fixed": o["bang"] and n - 1}),
        "with `rises = {3: 1}`": every(few, lambda *_: {"rises": {3: 1}}),
        "with `refill`": every(few, lambda *_: {"refill": True}),
        "with harm of 4, 17 and 71": every(few, lambda *_: {"harm": [4, 17, 71]}),
        "with a victim of 40 HP": every(few, lambda *_: {"victim": aee.Victim({"HP": 40})}),
        "random readings, triggers and harm": anywhere(2000),
    }
    print_table(
        ["explorer redraw", *HEADINGS, "over 250 ms", "stopped short"],
        [explorer_row(name, poisons) for name, poisons in redraws.items()],
    )
    rows = [
        victim_row("outcomes, 200 HP, N = T = 8", aee.Victim({"HP": 200})),
        victim_row("the same, recovering 2 a roll", aee.Victim({"HP": 200}, recovery={"HP": 2})),
    ]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rows.append(pool.apply(limit_row, ("`aee analyse`, N = T = 30", 30, 30, COMBINATIONS)))
        rows.append(pool.apply(limit_row, ("`aee analyse`, N = 100, T = 300", 100, 300, singles)))
        rows.append(pool.apply(refusal_row))
        growth = pool.apply(memory_growth)
    print_table(["work", *HEADINGS], rows)
    print("Peak memory after 1,000 slider moves: {} MB; after 2,000: {} MB.\n".format(*growth))


if __name__ == "__main__":
    main()
