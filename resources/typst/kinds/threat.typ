// A threat. Players get only its done stages, and no type.

#import "../style.typ": *
#import "../holdings.typ": written as brief, own-notes
#import "../sheets.typ": *

#let sheet(threat) = {
  described(threat, asked: ("Type", "It is driven to"))
  if threat.blank {
    section[If nobody stops it]
    for _ in range(6) { block(above: 12pt)[#done(false) #gap(1fr)] }
  }
  closing(threat, 24)
}
