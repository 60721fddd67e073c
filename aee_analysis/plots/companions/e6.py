"""The charts of the E6 rules."""

import numpy as np

from ...companions import e6
from ...result import takes_ages
from ..chart import Chart
from ..distributions import distribution_chart, outcome_chart
from .common import charts, curves, days_chart, ends_chart, so_far_chart, when_chart


@charts.register
def _attacks(fight: e6.Attacks) -> list[Chart]:
    dying = distribution_chart("Attacks until dying", fight.attacks, "attacks")
    return [when_chart(fight.dispirited), dying]


@charts.register
def _death_saves(saves: e6.DeathSaves) -> list[Chart]:
    alive = {"": np.append(1, saves.survival())}
    return [ends_chart(saves), curves("Alive after each round", range(6), alive, "rounds")]


@charts.register
def _strain(strain: e6.Strain) -> list[Chart]:
    days = days_chart("How long it takes", strain.days)
    if strain.ladder.deadline:
        traumas = distribution_chart("Traumas by then", strain.traumas, "traumas")
        return [days, traumas] if strain.chances["traumatised"] else [traumas]
    if takes_ages(strain.days):
        return [days]
    return [days, so_far_chart("The chance so far", strain.days, "days")]


@charts.register
def _cleansing(cleansing: e6.Cleansing) -> list[Chart]:
    days = cleansing.days
    return [
        distribution_chart("Days until clear", days, "days"),
        so_far_chart("Clear by now", days, "days"),
    ]


@charts.register
def _backlash(day: e6.Backlash) -> list[Chart]:
    risks = {
        "any effect": day.effects.at_least_one,
        "permanent": day.permanent.at_least_one,
        "collapse": day.chances["collapsed"],
        "death": day.chances["dead"],
    }
    first = [] if day.condition else [when_chart(day.first_effect)]
    return [outcome_chart("The risks of the day", risks), *first]


@charts.register
def _effect(effect: e6.Effect) -> list[Chart]:
    return [
        ends_chart(effect),
        distribution_chart("Vitality lost", effect.vitality_lost, "Vitality"),
    ]


@charts.register
def _retching(retching: e6.Retching) -> list[Chart]:
    return [
        distribution_chart("Turns lost", retching.bouts, "bouts"),
        distribution_chart("Damage rolled", retching.damage, "damage"),
    ]


@charts.register
def _rest(rest: e6.Rest) -> list[Chart]:
    pools = {"Fighting Spirit": rest.days_to_spirit, "Vitality": rest.days_to_vitality}
    return [
        days_chart(f"Days to full {name}", days, "never comes back") for name, days in pools.items()
    ]


@charts.register
def _honor(honor: e6.Honor) -> list[Chart]:
    bounds = {"high": f"{honor.high} or more", "low": f"{honor.low} or less"}
    return [
        ends_chart(honor, "Which comes first", **bounds),
        distribution_chart("How soon", honor.nights, "game nights"),
    ]
