// A threat. Players get only its done stages, and no type.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let course(threat) = {
  for (text, is-done) in threat.stages { par(hanging-indent: 12pt)[#done(is-done)~#text] }
  if threat.trail != "" { block[*It has reached* #threat.trail.] }
  if threat.moves != () { block(aside[*Its moves.* #threat.moves.join[ · ]]) }
}

#let sheet(threat) = {
  head(threat, if threat.about == "" [Threat] else { threat.about })
  if threat.blank {
    for label in ("Type", "It is driven to") { block(above: 12pt)[#label #gap(1fr)] }
    section[If nobody stops it]
    for _ in range(6) { block(above: 12pt)[#done(false) #gap(1fr)] }
  } else if threat.stages != () { section[Stages] }
  course(threat)
  all-ties(threat)
  closing(threat, 24)
}

#let brief(threat) = written(threat, threat.about, body: course(threat))
