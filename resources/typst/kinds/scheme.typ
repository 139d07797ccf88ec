// A scheme.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let plan(scheme) = {
  if scheme.fields.means != "" { block[*Means.* #scheme.fields.means] }
  let caveats = scheme.caveats.map(((text, met)) => [#done(met)~#text])
  if phone { caveats.map(one => par(hanging-indent: 11pt, one)).join() } else if caveats != () { block(caveats.join[ #h(7pt)]) }
  if scheme.gave != "" { block[*It gave* #scheme.gave.] }
}

#let sheet(scheme) = {
  head(scheme, [Scheme, #scheme.held, #scheme.about])
  if scheme.blank {
    for label in ("Schemer", "Means") { block(above: 12pt)[#label #gap(1fr)] }
    section(note: [the MC sets one to four])[Caveats]
    for kind in scheme.kinds { block(above: 12pt)[#ticked(kind, false) #gap(1fr)] }
  } else { plan(scheme) }
  closing(scheme, 24)
}

#let brief(scheme) = whole(scheme, {
  holding-title(scheme, scheme.about)
  plan(scheme)
  own-notes(scheme)
})
