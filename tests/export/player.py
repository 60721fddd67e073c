"""Plays a card to the letter: each printed step in turn, with only the values that it prints."""

from collections import Counter
from copy import copy
from fractions import Fraction
from itertools import product
from math import comb, prod

from aee_analysis.export.instructions import AFTER, ROLL, Step, setting_up, steps


def printed(poison):
    return [*steps(ROLL, poison), *steps(AFTER, poison)]


def play(poison, rolls, order=None, one=Fraction(1)):
    """The chance of each ending on each turn, and of each K. ``order`` rearranges the steps."""
    card = (order or list)(printed(poison))
    if "reroll" not in [step.name for step in card] and poison.events:  # one may bring rerolls
        card.insert(1, Step("reroll", "", {"most": 0}))
    games, ends, ks = {Game(poison).between_rolls(): one}, Counter(), Counter()
    for number in range(rolls + 1):
        going = Counter()
        for state, weight in games.items():
            for game, chance in follow(Game(poison, number, state), card, weight):
                if game.has_rolled:
                    ks[game.k] += chance
                if game.ending:
                    ends[number, game.ending] += chance
                else:
                    going[game.between_rolls()] += chance
        games = going
    return ends, ks


def follow(game, card, chance):
    """Every way that the rest of the card can go. A step that rolls dice yields each fall."""
    for place, step in enumerate(card, 1):
        if game.skips(step.name):
            continue
        falls = getattr(game, step.name.replace(" ", "_"))(**step.values)
        if falls:
            for changes, share in falls:
                fallen = copy(game)
                vars(fallen).update(changes)
                yield from follow(fallen, card[place:], chance * share)
            return
        if game.ending or game.rolls_again:
            break
    yield game, chance


def shares(dice):
    return [(total, Fraction(way, sum(dice.ways.values()))) for total, way in dice.ways.items()]


class Game:
    """The dice on the table, and the victim's sheet."""

    ones = rolled_ones = sixes = ignored = spent = spare = muted = k = events_read = 0
    blanks = 1
    ending = has_rolled = restarted = rolls_again = resting = times = None
    toughness = ()

    def __init__(self, poison, number=0, state=None):
        self.poison, self.number, self.start = poison, number, setting_up(poison).values
        self.set_up()
        victim = poison.victim
        self.lost = {pool: victim.wounds.get(pool, 0) for pool in victim.pools} if victim else {}
        if state:
            self.pool, self.locked, self.held, self.turned, self.need, lost, *rest = state
            self.resting, self.times, self.toughness = rest
            self.lost = dict(lost)

    def between_rolls(self):
        dice = self.pool, self.locked, self.held, self.turned, self.need
        return *dice, tuple(self.lost.items()), self.resting, self.times, self.toughness

    def skips(self, step):
        """Turn 0 has only events, and an idle turn any recovery too."""
        if step in ("event", "again"):
            return False
        return not self.number or (self.resting and step != "recover")

    def set_up(self):
        self.held, self.need = self.start["held"], self.start["need"]
        self.pool, self.locked, self.turned = self.start["dice"] - self.held, 0, 0

    def thrown(self, dice):
        sides, cure_on, harm_on = self.start["faces"]
        if (bonus := dict(self.toughness).get("bonus")) is not None:
            cure_on = min(max(self.poison.cure_on - bonus, harm_on + 1), sides)
        for ones in range(dice + 1):
            for sixes in range(dice - ones + 1):
                blanks = dice - ones - sixes
                ways = comb(dice, ones) * comb(dice - ones, sixes) * harm_on**ones
                ways *= (sides + 1 - cure_on) ** sixes * (cure_on - harm_on - 1) ** blanks
                if ways:
                    yield ones, sixes, blanks, Fraction(ways, sides**dice)

    def roll(self):
        self.has_rolled = True
        for ones, sixes, blanks, chance in self.thrown(self.pool):
            yield {"ones": ones, "rolled_ones": ones, "sixes": sixes, "blanks": blanks}, chance

    def reroll(self, most):
        kept = max(self.ones - dict(self.toughness).get("rerolls", most), 0)
        for ones, sixes, blanks, chance in self.thrown(self.ones - kept):
            fall = {"sixes": self.sixes + sixes, "blanks": self.blanks + blanks}
            yield fall | {"ones": kept + ones, "rolled_ones": kept + ones}, chance

    def ignore(self):
        if self.turned:
            self.turned = 0
        elif self.sixes:
            self.sixes, self.ignored = self.sixes - 1, 1

    def spend(self):
        self.spent = min(self.sixes, self.held)
        self.sixes -= self.spent

    def cancel(self):
        for _ in range(self.sixes + self.turned - 1):
            if self.ones:
                self.ones -= 1
            elif self.locked:
                self.locked, self.pool = self.locked - 1, self.pool + 1
            elif self.muted < self.held:
                self.muted += 1
            else:
                self.spare += 1

    def count(self):
        self.k = self.ones + self.locked + self.held - self.muted

    def harm(self, heals, guards):
        falls = [({pool: -self.spare * heals.get(pool, 0) for pool in self.lost}, 1)]
        for pool, types in self.poison.harmed.items():
            for each in types:
                ways = Counter()
                armour, resists, immune, vulnerable = guards[each]
                if self.toughness:
                    tough = self.poison.victim.but(**dict(self.toughness))
                    armour, resists, immune, vulnerable = tough.guards(each)
                for amount, way in self.poison.levels.amount(each, self.k).ways.items():
                    left = max(amount - armour, 0) // (1 + resists) * (1 + vulnerable)
                    ways[0 if immune else left] += way
                falls = [
                    (harm | {pool: harm[pool] + amount}, share * Fraction(way, sum(ways.values())))
                    for harm, share in falls
                    for amount, way in ways.items()
                ]
        for harm, share in falls:
            yield {"lost": {pool: max(self.lost[pool] + harm[pool], 0) for pool in harm}}, share

    def rise(self, worse, cancelled_too, rises):
        self.need += worse * (self.rolled_ones if cancelled_too else self.ones)
        self.need += next((rise for k, rise in rises if self.k >= k), 0)

    def fall(self, twice):
        self.need = max(self.need - self.sixes - self.turned - twice * self.spare, 0)

    def leave(self, ignored_too):
        self.pool -= self.sixes + ignored_too * self.ignored

    def lock(self):
        self.pool, self.locked = self.pool - self.ones, self.locked + self.ones

    def fade(self):
        if self.held:
            self.pool, self.held = self.pool + 1, self.held - 1

    def free(self):
        self.pool, self.held = self.pool + self.spent, self.held - self.spent

    def turn(self):
        self.turned = min(self.held, 1)
        self.held -= self.turned

    def stop(self, ending, holds):
        if holds and ending in ("cured", "burnt_out", "out_of_dice") and self.may_dose(self.number):
            self.resting = ending
        elif holds:
            self.ending = ending

    def may_dose(self, soonest):
        doses = zip(self.poison.events, self.times or (), strict=False)
        last = self.poison.max_rolls
        return any(each.dose and soonest <= turn < (last or turn + 1) for each, turn in doses)

    def idle(self):
        """`stop` and `skips` follow it."""

    def event(self, event):
        events, place = self.poison.events, self.events_read
        if self.times is None:  # each event's turn is rolled once, before all else
            for rolled in product(*(shares(each.due) for each in events)):
                game = copy(self)
                game.times = tuple(turn for turn, _ in rolled)
                for changes, share in game.event(event):
                    yield {"times": game.times} | changes, share * prod(x for _, x in rolled)
            return
        since, read = self.number - self.times[place], {"events_read": place + 1}
        is_due = since == 0 or (since > 0 and event.every and not since % event.every)
        if (chance := event.odds if is_due else 0) < 1:
            yield read, 1 - chance
        for healed in (
            product(*(shares(event.healing(pool)) for pool in self.lost)) if chance else ()
        ):
            game = copy(self)
            game.lost = {
                pool: max(lost - points, 0)
                for (pool, lost), (points, _) in zip(self.lost.items(), healed, strict=True)
            }
            game.take(event)
            yield vars(game) | read, chance * prod(share for _, share in healed)

    def take(self, event):
        self.toughness = tuple(sorted({**dict(self.toughness), **event.toughness}.items()))
        if event.dose and self.resting:
            self.set_up()
            self.resting = None
        elif event.dose:
            self.need, self.turned = self.need + self.start["need"], 0
            self.held = min(self.start["held"], self.start["dice"] - self.locked - 1)
            self.pool = self.start["dice"] - self.locked - self.held
        self.need -= event.sixes
        if not self.resting and (event.cure or self.need <= 0):
            self.resting = "cured"

    def dead(self, pools):
        self.stop("dead", any(self.lost[pool] >= self.poison.victim.pools[pool] for pool in pools))

    def failed(self, k):
        self.stop("failed", self.k >= k)

    def reset(self, k):
        if self.k >= k:
            self.set_up()
            self.restarted = True

    def cured(self):
        self.stop("cured", not self.need)

    def burnt_out(self):
        self.stop("burnt_out", not self.blanks and not self.restarted)

    def is_empty(self, kept):
        return not self.pool and not any(getattr(self, each) for each in kept)

    def out_of_dice(self, kept):
        self.stop("out_of_dice", self.is_empty(kept))

    def refill(self, kept):
        if self.is_empty(kept):
            self.pool = self.start["dice"] - self.held

    def timed_out(self, roll):
        self.stop("timed_out", self.number == roll)

    def recover(self, points):
        self.lost = {pool: max(lost - points.get(pool, 0), 0) for pool, lost in self.lost.items()}

    def again(self):
        self.rolls_again = True
        if not self.may_dose(self.number + 1):
            self.ending = self.resting

    cured_first, rise_late = cured, rise
