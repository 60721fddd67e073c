// The look of every PDF. All of `data` is plain text, which Typst never reads as markup.

#let data = json(bytes(sys.inputs.data))
#let faint = luma(70)

#let pages(title, footer: "The Adverse Effects Engine", numbered: true, body) = {
  set document(title: title, date: none)
  set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt, lang: "en", region: "gb")
  set page(
    paper: data.paper,
    margin: (x: 17mm, top: 15mm, bottom: 17mm),
    footer: context text(8pt, faint)[#footer #h(1fr) #if numbered { counter(page).display() }],
  )
  set par(leading: 0.55em, spacing: 0.9em)
  show heading.where(level: 1): set text(1.4em)
  show heading.where(level: 2): set block(above: 1.3em, below: 0.65em)
  show link: underline
  show "∞": set text(font: "DejaVu Sans")
  // A long fraction or word may break anywhere, so that none runs off the page.
  show regex("[^\s\u{200b}-]{41,}"): word => word.text.clusters().join("\u{200b}")
  body
}

#let picture(svg, ..options) = image(bytes(svg), format: "svg", ..options)

// Rows between rules, under headings that repeat on each page.
#let ruled(headings, rows, ..options) = table(
  stroke: (_, y) => if y > 1 { (top: 0.3pt + luma(170)) },
  inset: (x: 0.4em, y: 0.38em),
  ..options,
  table.hline(stroke: 0.9pt),
  table.header(..headings.map(strong), table.hline(stroke: 0.5pt)),
  ..rows.flatten().map(cell => table.cell(breakable: false, cell)),
  table.hline(stroke: 0.9pt),
)

// A table of figures, with two more columns that hold no text. One takes up the rest of the page,
// so that the footnotes can be wide. The other ties rows together: those of one T, and the
// footnotes to the last of them. In a `wide` table the figures share the page instead.
#let figures(part, wide: false) = {
  let padding = if data.paper == "a4" { 2.1pt } else { 1.68pt } // so that 64 rows fit a page
  let count = part.headings.len()
  let rule(stroke) = table.hline(end: count, stroke: stroke)
  let notes = table.cell(
    colspan: count + 1,
    align: left,
    fill: none,
    inset: (x: 0pt, top: 7pt),
    text(8.5pt, part.notes.join(" ")),
  )
  let tied(rows, last) = {
    let fits = rows.flatten().join().len() < 3000
    for (y, row) in rows.enumerate() {
      (..row, [])
      if y == 0 { (table.cell(rowspan: rows.len() + int(last), breakable: not fits)[],) }
    }
    if last { (rule(0.9pt), notes) }
  }
  let rows = for (number, block) in part.blocks.enumerate(start: 1) {
    let groups = block.chunks(if part.listed { 1 } else { 12 })
    if number > 1 { (rule(0.3pt),) }
    for (each, group) in groups.enumerate(start: 1) {
      tied(group, number == part.blocks.len() and each == groups.len())
    }
  }
  let width(x) = if x in part.wrapped { 30% } else if part.listed and x == count - 1 or wide and x >= part.keys { 1fr } else { auto }
  heading(level: 2, part.title)
  set text(9pt, number-width: "tabular", top-edge: 0.66em)
  block(sticky: true, below: 0.7em, part.rules.join(linebreak()))
  table(
    columns: range(count).map(width) + (if part.listed or wide { 0pt } else { 1fr }, 0pt),
    align: (x, _) => if x in part.worded or part.listed and x >= part.keys { left } else { right },
    inset: (x, y) => (x: if x < count { 6.2pt } else { 0pt }, y: if y == 0 { 3.5pt } else { padding }),
    fill: (x, _) => if x < part.keys { luma(238) },
    stroke: none,
    table.header(rule(0.9pt), ..part.headings.map(x => table.cell(align(bottom, strong(x)))), [], [], rule(0.5pt)),
    ..rows,
  )
}

// The credit, with its address as a link.
#let credit() = {
  show data.address: link.with("https://" + data.address)
  data.credit
}
