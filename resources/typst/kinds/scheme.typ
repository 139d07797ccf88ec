// A scheme.

#import "../style.typ": *
#import "../holdings.typ": written as brief, own-notes
#import "../sheets.typ": *

#let sheet(scheme) = {
  described(scheme, asked: ("Schemer", "Means"))
  if scheme.blank {
    section(note: [the MC sets one to four])[Caveats]
    for kind in scheme.caveat_kinds { block(above: 12pt)[#ticked(kind, false) #gap(1fr)] }
  }
  closing(scheme, 24)
}
