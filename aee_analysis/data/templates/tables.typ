#import "style.typ": *
#show: pages.with(data.tables.first().title, footer: data.game)

#for part in data.tables {
  if part.blocks.map(array.len).sum(default: 0) > 15 { pagebreak(weak: true) }
  figures(part)
}
