#import "style.typ": *
#show: pages.with(data.tables.first().title, footer: data.game)

#for part in data.tables {
  pagebreak(weak: true)
  figures(part)
}
