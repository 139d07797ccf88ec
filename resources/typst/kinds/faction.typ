// A faction.

#import "../style.typ": *
#import "../holdings.typ": written as brief, own-notes
#import "../sheets.typ": *

#let sheet(faction) = described(faction, asked: ("Ambition",)) + closing(faction, 24)
