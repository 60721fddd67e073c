#import "style.typ": *
#let title = "The Adverse Effects Engine in your pocket"
#show: pages.with(title, footer: title)

#let steps(rules, ..options) = enum(
  ..options,
  ..rules.map(((label, words)) => if label == "" { words } else [*#label.* #words]),
)
#let tables(name, wide: true) = data.tables.at(name).map(figures.with(wide: wide)).join(pagebreak())

= #title

Dice rules for a poison, a plague, a storm or anything else that does harm until it has run its
course. They fit any game. #credit() Go there for the reasons and the examples.
The wording here is our own, and every figure is
worked out from the rules on these pages.

== Make an effect

+ Choose the *time between rolls*: a round, an hour, a day.
+ Choose a pool of *N* six-sided dice and a target of *T* sixes. More dice make it shorter and
  fiercer, and a higher target makes it longer. The table on page #context counter(page).at(<look-up>).first()
  gives the pairs that last as long as you want.
+ Give a *harm* to each *K*, the number of ones that a roll shows: 1~HP for none, 5~HP for one and
  10~HP for more, say. A K with no harm of its own takes that of the nearest K below it.
+ Add any *options*. They all combine.

== The basic rules

+ Roll the pool.
+ Count the ones. That is K: take its harm now, on the last roll too.
+ Add the sixes to a tally. When it reaches T, the victim is *cured*. Until then, roll again after
  the time that you chose.

*A bad roll*, such as one with a K of 3 or more, may also raise T, start the course again or end it
in failure, if you wish. The tables leave this out.

== The options at a glance

The figures are for N~=~#data.example.n and T~=~#data.example.t, with each option alone and half the
dice, rounded down, held by a Bang. ∞ means that the cure is certain, but so often very late that the
number of rolls has no mean.

#ruled(
  ("Option", "What it does", "Mean rolls", "Half end within", "90% end within", "Cured"),
  data.options.map(((name, ..rest)) => (strong(name), ..rest)),
  columns: (auto, 1fr, 3.6em, 4.8em, 4.8em, 3.8em),
  align: (x, y) => if x < 2 { left } else { right } + if y == 0 { bottom } else { top },
)

== Reading the tables

Multiply the mean count of each K by its harm, and add: that is the mean harm of the whole course.
A mean hides a wide spread, so look too at how long it lasts and at the chance of meeting each K.

#context for (name, about) in (
  decimals: "Mean rolls and K counts",
  codes: "The same in the article’s + codes",
  look-up: "How long it lasts, and from a wanted E to N and T",
  at-least-one: "Chance of meeting each K",
  by-option: "Mean rolls under each option",
) [
  #link(label(name), about) #box(width: 1fr, repeat[ . ]) #counter(page).at(label(name)).first() \
]

#pagebreak()

== One roll with options, in order

Skip what belongs to an option that is not in use. Under any of the three Bangs, first turn some dice
to ones and *hold* them beside the pool: at least one, and as a rule no more than half.

#steps(data.roll)

== Then, in this order

#steps(data.after, start: data.roll.len() + 1)

== Take care with these

- Progressively Worse adds as many to the target, on average, as the sixes take off. It ends, but it
  can take all night: set a deadline. With Devastating too, it may never end.
- Exhaustion cannot cure a T above N, as the dice run out first.
- Under Devastating a lone die never scores. So with Exhaustion too, keep T below N.

== Other ways to read the rules

The article leaves a few points open. You may prefer any of these to the rules above, though the
tables do not use them.

#list(
  [A spare six lowers the sixes needed by 1 more. Or it heals: take the healing off this roll’s
    harm, and regain any that is left over.],
  ..data.readings,
)

#pagebreak()
#metadata(none) <decimals>
#tables("decimals")
#pagebreak()
#metadata(none) <codes>
#tables("codes")
#pagebreak()
#metadata(none) <look-up>
#grid(columns: (5.2cm, 1fr), gutter: 1.5em, ..("length", "look-up").map(tables.with(wide: false)))
#pagebreak()
#metadata(none) <at-least-one>
#tables("at-least-one")
#pagebreak()
#metadata(none) <by-option>
#tables("by-option")
