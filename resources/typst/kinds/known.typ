// Someone else's record, of any kind, as far as the reader knows it.

#import "../style.typ": *
#import "../holdings.typ": written as brief, own-notes
#import "../sheets.typ": *

#let sheet(record) = {
  described(record)
  own-notes(record)
  block(above: 14pt, aside(quiet[This is what players know. To get the rest, the MC prints it with “For the MC”, or with the option #"--mc".]))
}
