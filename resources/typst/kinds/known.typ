// Someone else's record, of any kind, as far as the reader knows it.

#import "../style.typ": *
#import "../holdings.typ": own-notes, written
#import "../sheets.typ": all-ties, head

#let sheet(record) = {
  head(record, record.about)
  own-notes(record)
  all-ties(record)
  block(above: 14pt, aside(quiet[This is what players know. To get the rest, the MC prints it with “For the MC”, or --mc.]))
}

#let brief(record) = written(record, record.about)
