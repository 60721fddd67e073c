#import "style.typ": *
#show: pages.with(data.title, footer: [The Adverse Effects Engine. #data.note], numbered: false)

#let rolling() = [
  == How to roll it
  #data.setup
  #block(enum(..data.roll))
  #if data.boxes > 0 [
    #strong(data.tally) #h(0.4em)
    #for _ in range(data.boxes) [#box(square(size: 1.15em, stroke: 0.7pt), baseline: 0.25em) ]
  ]
]

#let ending() = [
  == Then, in this order
  Stop at the first ending that holds.
  #block(enum(start: data.roll.len() + 1, ..data.after))
]

#let levels(rows) = ruled(
  (data.k, "Harm", [Chance on \ the first roll], "Such rolls, on average"),
  rows.map(((k, harm, ..odds)) => (strong(k), harm, ..odds)),
  columns: (auto, 1fr, 7em, 6em),
  align: (left + horizon, left + horizon, right + horizon, right + horizon),
)

#let card = [
  #heading(data.title)
  #if data.subtitle != "" { par(text(1.15em, data.subtitle)) }
  #if data.description != "" { par(emph(data.description)) }
  #if data.particulars != () {
    par(data.particulars.map(((name, words)) => [#strong(name + ":") #words]).join(h(1.5em)))
  }
  #line(length: 100%, stroke: 0.9pt)
  #if data.roll != () { grid(columns: (5fr, 4fr), gutter: 2em, rolling(), ending()) }

  #if data.levels != () [
    == Harm
    #let groups = data.levels.chunks(calc.max(16, calc.ceil(data.levels.len() / 3)))
    #grid(columns: (1fr,) * groups.len(), gutter: 1.5em, ..groups.map(levels))
  ]
  #if data.victim != "" [*The victim.* #data.victim]

  == What to expect
  #grid(
    columns: (auto, 1fr),
    column-gutter: 1em,
    row-gutter: 0.7em,
    ..data.odds.map(((name, line)) => (strong(name), line)).flatten(),
  )
  #v(0.5em)
  #align(center, picture(data.plot, width: 28em))
]

// The type shrinks until the card fits its one page.
#layout(room => {
  let set-at(size) = block(width: room.width, text(size, card))
  let size = 12pt
  while measure(set-at(size)).height > room.height { size *= 0.94 }
  set-at(size)
})
