// A page of notes.

#import "../style.typ": *
#import "../holdings.typ": written as brief, own-notes
#import "../sheets.typ": *

#let sheet(page) = described(page) + if page.blank { spare-lines(40) } else { own-notes(page) }
