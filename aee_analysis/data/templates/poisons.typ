// A card, a stat block or a book, as `data.layout` says. export/content.py describes a card.
#import "style.typ": *

#let ink = rgb("#1f3d33")
#let gold = rgb("#b08a3e")
#let parchment = rgb("#f7f2e4")
#let pale = white.transparentize(25%)
// A web address breaks only after a slash, and gains no hidden letters.
#let credited(words) = words.split(" ").map(word => {
  if word.len() > 40 and "/" in word { word.split("/").map(box).join([/]) } else { word }
}).join(" ")
#let small-print(lines) = text(0.78em, faint, lines.map(credited).join(" "))
#let headed(name, words) = [#text(ink, strong(name)) #h(0.25em) #words]
#let steps(roll, after) = grid(
  columns: (1fr, 1fr),
  gutter: 2em,
  [=== Each roll
    #enum(..roll)],
  [=== Then, in this order
    #enum(start: roll.len() + 1, ..after)],
)

// Every other row is shaded, and the headings repeat on each page.
#let striped(headings, rows, shade: parchment, ..options) = table(
  stroke: (_, y) => if y == 0 { (bottom: 0.6pt + ink) },
  fill: (_, y) => if calc.odd(y) { shade },
  inset: (x: 0.45em, y: 0.36em),
  ..options,
  table.header(..headings.map(each => text(ink, strong(each)))),
  ..rows.flatten().map(cell => table.cell(breakable: false, cell)),
)

#let levels(card, rows, ..options) = striped(
  card.headings,
  rows.map(((name, ..rest)) => (strong(name), ..rest)),
  columns: (auto, 1fr, 7em, 8.5em).slice(0, card.headings.len()),
  align: (x, y) => if x < 2 { left } else { right } + if y == 0 { bottom } else { top },
  ..options,
)

// Short levels go across, in two rows.
#let levels-across(card) = table(
  columns: (auto,) + card.levels.map(row => (calc.max(..row.map(str.len)) + 4) * 1fr),
  align: (x, _) => horizon + if x == 0 { left } else { center },
  stroke: (_, y) => if y == 0 { (bottom: 0.6pt + ink) },
  fill: (_, y) => if y == 1 { pale },
  inset: (x: 0.2em, y: 0.36em),
  ..(("K",), ..card.levels).map(row => text(ink, strong(row.first()))),
  text(ink, strong(card.headings.last())),
  ..card.levels.map(row => row.last()),
)
#let fits-across(card) = (
  card.headings.first().starts-with("K")
    and card.levels.len() * calc.max(..card.levels.flatten().map(each => each.len() + 1)) <= 50
)

#let full-card(card) = [
  #heading(card.title)
  #if card.subtitle != "" { par(text(1.15em, card.subtitle)) }
  #if card.description != "" { par(emph(card.description)) }
  #if card.facts != () { par(card.facts.map(each => headed(..each)).join(h(1.5em))) }
  #line(length: 100%, stroke: 1.2pt + gold)
  #if card.roll != () {
    grid(columns: (5fr, 4fr), gutter: 2em)[
      == How to roll it
      #card.setup
      #block(enum(..card.roll))
      #if card.boxes > 0 [
        #strong(card.tally) #h(0.4em)
        #for _ in range(card.boxes) [#box(square(size: 1.15em, stroke: 0.7pt), baseline: 0.25em) ]
      ]
    ][
      == Then, in this order
      Stop at the first ending that holds.
      #block(enum(start: card.roll.len() + 1, ..card.after))
    ]
  }
  #if card.levels != () [
    == Harm
    #let groups = card.levels.chunks(calc.max(16, calc.ceil(card.levels.len() / 3)))
    #grid(columns: (1fr,) * groups.len(), gutter: 1.5em, ..groups.map(levels.with(card)))
  ]
  #if card.victim != "" { par(headed("Against", card.victim)) }
  #if card.odds != () [
    == What to expect
    #grid(
      columns: (auto, 1fr),
      column-gutter: 1em,
      row-gutter: 0.7em,
      ..card.odds.map(((name, line)) => (text(ink, strong(name)), line)).flatten(),
    )
  ]
  #if data.plot != "" { align(center, picture(data.plot, width: 28em)) }
  #if card.source != "" { par(small-print(("Source:", card.source))) }
]

#let long-word = regex("\w{24,}") // made once, as it takes megabytes
#let stat-block(card, credits: (), ..options) = block(
  width: 100%,
  fill: parchment,
  stroke: (top: 2pt + ink, bottom: 0.8pt + ink),
  inset: (x: 0.85em, y: 0.9em),
  spacing: 1.3em,
  ..options,
  {
    set par(spacing: 0.62em, leading: 0.48em)
    set block(spacing: 0.7em)
    show long-word: word => word.text.clusters().join("\u{200b}")
    show heading: it => block(below: 0.5em, text(14pt, it.body))
    let lines(each) = for line in each { par(hanging-indent: 1em, headed(..line)) }
    let rule = line(length: 100%, stroke: 0.6pt + gold)
    heading(level: 2, card.title)
    if card.subtitle != "" { par(text(1.05em, strong(card.subtitle))) }
    if card.description != "" { par(emph(card.description)) }
    rule
    lines(card.facts)
    if card.levels != () {
      if fits-across(card) { levels-across(card) } else { levels(card, card.levels, shade: pale) }
    }
    if card.odds != () {
      set text(0.94em)
      if card.facts != () or card.levels != () { rule }
      lines(if card.victim != "" { (("Against", card.victim),) } + card.odds)
    }
    if card.source != "" { par(small-print(("Source:", card.source))) }
    if credits != () { par(small-print(credits)) }
  },
)

#let die(face, turn) = rotate(turn, box(width: 15mm, height: 15mm, radius: 2.5mm, stroke: 1.2pt + gold, {
  let pips = if face == 1 { ((1, 1),) } else { range(6).map(i => (2 * calc.rem(i, 2), calc.quo(i, 2))) }
  for (x, y) in pips {
    place(dx: 2.6mm + x * 3.6mm, dy: 2.6mm + y * 3.6mm, circle(radius: 1.3mm, fill: gold))
  }
}))

#let cover() = page(fill: ink, footer: none, margin: 14mm, rect(
  width: 100%,
  height: 100%,
  stroke: 1.2pt + gold,
  inset: 2mm,
  rect(width: 100%, height: 100%, stroke: 0.4pt + gold, inset: 16mm, {
    set align(center)
    set text(parchment)
    v(2fr)
    text(if data.title.len() < 60 { 44pt } else { 26pt }, par(leading: 0.45em, smallcaps(data.title)))
    v(4mm)
    line(length: 40%, stroke: 0.8pt + gold)
    v(4mm)
    text(16pt, par(emph(data.subtitle)))
    v(1.2fr)
    stack(dir: ltr, spacing: 7mm, die(6, -14deg), die(1, 9deg), die(6, 22deg))
    v(2fr)
    text(17pt, smallcaps(data.author))
    v(0.4fr)
  }),
))

#let contents() = context {
  heading(outlined: false, "Contents")
  set text(10.5pt)
  let entry(it) = link(it.location(), grid(
    columns: (1fr, 1.8em),
    par(hanging-indent: 1em, leading: 0.4em)[#it.body #box(width: 1fr, repeat(text(gold)[.], gap: 0.3em))],
    align(right + bottom, str(it.location().page())),
  ))
  show underline: it => it.body
  let found = query(heading.where(outlined: true)).filter(it => it.level < 3)
  let starts = range(found.len()).filter(i => found.at(i).level == 1)
  for (start, stop) in starts.zip(starts.slice(1) + (found.len(),)) {
    block(above: 1.2em, sticky: stop > start + 1, text(12pt, ink, strong(entry(found.at(start)))))
    let under = found.slice(start + 1, stop)
    // Typst does not balance columns, so long lists are dealt out.
    let across = if under.len() > 45 { 3 } else if under.len() > 12 { 2 } else { 1 }
    for part in under.chunks(34 * across) {
      let lists = part.chunks(calc.ceil(part.len() / across))
      pad(left: 1em, grid(
        columns: (1fr,) * across,
        gutter: 2em,
        ..lists.map(each => stack(spacing: 0.65em, ..each.map(entry))),
      ))
    }
  }
}

#let comparison(part) = {
  heading(level: 2, part.title)
  if part.about != "" { block(sticky: true, part.about) }
  set text(9pt, number-width: "tabular")
  show regex("[\d.]+ \w{1,9}\\b"): box // a figure stays with its unit
  show regex("\w{15,}"): word => word.text.clusters().chunks(8).map(array.join).join("\u{ad}")
  let count = part.headings.len()
  let longest(x) = calc.max(..(part.headings, ..part.rows).map(row => row.at(x).len()))
  let share(x) = calc.clamp(longest(x) + 2, 11, if x > 0 and part.is_figures { 12 } else { 25 }) * 1fr
  striped(
    part.headings,
    part.rows.map(((name, ..rest)) => (strong(name), ..rest)),
    columns: range(count).map(share),
    align: (x, y) => if x > 0 and part.is_figures { right } else { left } + if y == 0 { bottom } else { top },
  )
  if part.notes != () { text(faint, part.notes.join(linebreak())) }
}

// Inside the margins of style.typ.
#let room() = (across: page.width - 34mm, down: page.height - 33mm)
#let left-after(mark) = room().down + 15mm - locate(mark).position().y

// How many of these heights go in one column, which takes at least one.
#let fitting(heights, room) = {
  let sums = heights.fold((0pt,), (sums, each) => sums + (sums.last() + each,))
  calc.clamp(sums.filter(sum => sum <= room).len() - 1, calc.min(1, heights.len()), heights.len())
}

// Pages of two columns, in order. Typst's own columns would not end level with each other.
#let stat-blocks() = context {
  let (gap, title) = (5mm, 20mm)
  let (across, down) = ((room().across - gap) / 2, room().down)
  let set-at(card, ..options) = text(9.5pt, stat-block(card, ..options))
  let heights = data.cards.map(card => measure(set-at(card), width: across).height + gap)
  let left-here = left-after(<after-rules>) - title - 6mm
  let runs-on = left-here > calc.max(..heights.slice(0, calc.min(2, heights.len())))
  let (done, room) = (0, if runs-on { left-here } else { down - title })
  if not runs-on { pagebreak(weak: true) }
  heading(if heights.len() > 1 { "The poisons" } else { "The poison" })
  while done < heights.len() {
    let rest = heights.slice(done)
    if heights.len() == 1 or rest.first() > room + gap { // it has the page's width
      set-at(data.cards.at(done))
      done += 1
    } else {
      let first = fitting(rest, room + gap)
      let count = first + fitting(rest.slice(first), room + gap)
      // The last block waits for the next page if it is too tall, or would leave a hole beside it.
      let second = rest.slice(first, count).sum(default: 0pt)
      let hole = second - rest.slice(0, first).sum()
      if second > room + gap or hole > 45mm and first + 1 < count and count < rest.len() { count -= 1 }
      let taller(cut) = calc.max(rest.slice(0, cut).sum(), rest.slice(cut, count).sum(default: 0pt))
      let cut = range(1, count + 1).sorted(key: taller).first()
      let column(start, stop) = {
        // A little spare height is shared among the blocks.
        let spare = taller(cut) - rest.slice(start, stop).sum(default: 0pt)
        let more = spare / calc.max(stop - start, 1)
        stack(spacing: gap, ..range(start, stop).map(i => set-at(
          data.cards.at(done + i),
          height: rest.at(i) - gap + if more < 7mm { more } else { 0pt },
        )))
      }
      block(breakable: false, grid(columns: (1fr, 1fr), gutter: gap, column(0, cut), column(cut, count)))
      done += count
    }
    if done < heights.len() { pagebreak(weak: true) }
    room = down
  }
}

#let book() = {
  let labelled(rules) = rules.map(((label, words)) => if label == "" { words } else { headed(label + ".", words) })
  set text(10pt)
  show heading.where(level: 1): it => block(
    width: 100%,
    above: 1.4em,
    below: 0.8em,
    stroke: (bottom: 1pt + gold),
    inset: (bottom: 0.3em),
    text(22pt, weight: "regular", smallcaps(it.body)),
  )
  show heading.where(level: 2): set text(14pt)
  cover()
  contents()
  if data.credits != () {
    v(1.5em)
    heading(level: 2, outlined: false, "Credits")
    text(9pt, data.credits.map(each => par(credited(each))).join())
  }
  pagebreak(weak: true)
  heading("The rules")
  for rules in data.rules {
    block(breakable: false, above: 1.6em, {
      heading(level: 2, rules.title)
      rules.setup.map(par).join()
      steps(labelled(rules.roll), labelled(rules.after))
    })
  }
  if data.reading != "" {
    heading(level: 2, "Reading the odds")
    data.reading
  }
  [#block(height: 0pt, spacing: 0pt) <after-rules>]
  stat-blocks()
  [#block(height: 0pt, spacing: 0pt) <after-poisons>]
  context {
    let tall(part) = measure(comparison(part), width: room().across).height
    // It runs on if it fits, or if it must be split anyway and this page is mostly empty.
    let needed = tall(data.tables.first()) + 25mm
    if needed > room().down { needed = 0.55 * room().down }
    if left-after(<after-poisons>) < needed { pagebreak(weak: true) }
    heading("Side by side")
    comparison(data.tables.first())
    for part in data.tables.slice(1) {
      block(above: 1.8em, breakable: tall(part) > room().down, comparison(part))
    }
  }
}

#let is-card = data.layout == "card"
#show: pages.with(
  data.title,
  footer: if is-card { data.credits.map(credited).join(" ") } else if data.layout == "book" { smallcaps(data.title) },
  numbered: data.layout == "book",
)
#set document(author: data.at("author", default: ""))
#show heading: set text(ink)

#if data.layout == "book" {
  book()
} else if data.as_png and not is-card {
  page(width: 100mm, height: auto, margin: 2mm, stat-block(data.card, credits: data.credits))
} else {
  // The type shrinks until it fits its one page.
  let body = if is-card { full-card(data.card) } else { block(width: 100mm, stat-block(data.card, credits: data.credits)) }
  layout(room => {
    let set-at(size) = block(width: room.width, text(size, body))
    let size = if is-card { 12pt } else { 10.5pt }
    while measure(set-at(size)).height > room.height { size *= 0.94 }
    set-at(size)
  })
}
