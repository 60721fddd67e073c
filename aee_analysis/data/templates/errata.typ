#import "style.typ": *
#show heading.where(level: 3): set text(1.08em)
#show: pages.with(data.title, footer: "Errata for the Adverse Effects Engine")

// What holds is set lightly and what differs in bold, so that it shows in black and white.
#let verdict(word) = if word == "holds" { word } else if word == "differs" { strong(word) } else { emph(word) }

#let claims(section) = ruled(
  section.columns,
  section.rows.map(((..rest, last)) => (..rest, verdict(last))),
  columns: (34fr, 19fr, 38fr, 4.2em),
)

// A long list of cells runs in two columns.
#let cells(section) = {
  let rows = section.rows
  let halves = if rows.len() > 20 { rows.chunks(calc.ceil(rows.len() / 2)) } else { (rows,) }
  let inset = (x: 0.8em, y: if halves.len() > 1 { 0.22em } else { 0.35em })
  let lists = halves.map(ruled.with(section.columns, columns: section.columns.len(), align: right, inset: inset))
  set text(8.5pt) if halves.len() > 1
  block(breakable: false, grid(columns: lists.len(), gutter: 2em, ..lists))
}

= Errata
#text(1.2em, data.title)

#credit() We have checked its tables and its text against exact values, and offer what we found with
thanks for a system that was worth the trouble.

#grid(
  columns: (auto, 1fr),
  column-gutter: 1em,
  row-gutter: 0.7em,
  ..data.lines.map(((name, line)) => (strong(name), line)).flatten(),
)

#for section in data.sections {
  let is-change = section.replacement != ""
  let is-minor = is-change or section.text == ""
  if section.title.starts-with("Appendix") { pagebreak(weak: true) }
  let is-long = section.rows.len() > 24 or is-minor and not is-change and section.rows.len() > 6
  show: block.with(above: 1.6em, breakable: is-long, sticky: section.rows == ())
  heading(level: if is-minor { 3 } else { 2 }, section.title)
  if is-change {
    block(above: 0.6em, below: 0.6em, text(9pt, faint, section.text))
    block(width: 100%, fill: luma(242), inset: 0.7em, below: 0.6em)[_Write instead:_ #section.replacement]
  } else if section.text != "" { block(sticky: true, section.text) }
  if section.title in data.maps { picture(data.maps.at(section.title), width: 100%) }
  set text(if is-minor { 8.5pt } else { 9.5pt })
  if "Verdict" in section.columns { claims(section) } else if section.rows != () { cells(section) }
}
