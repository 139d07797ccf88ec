// A realm.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let sheet(place) = {
  head(place, [Place, #place.held, #place.about])
  if place.blank {
    for label in ("Ruler", "Proxy") { block(above: 12pt)[#label #gap(1fr)] }
    block(above: 12pt)[#ticked([Secure], false) #h(9pt) #ticked([Unchallenged], false)]
  }
  section[Respect]
  block(text(size: 13pt, yields(place)))
  if not place.blank { place.working.map(block).join() }
  session(place)
  section[Tributes]
  counts(place)
  section[Members]
  if place.blank { pencil-lines(5) } else if place.members.len() == 0 { emph[None yet.] }
  place.members.map(each => member(each, gives: true)).join()
  if place.fields.why != "" { block(emph(place.fields.why)) }
  all-ties(place)
  closing(place, 24)
}

#let brief(place) = whole(place, {
  holding-title(place, place.about, right: yields(place))
  counts(place)
  place.members.map(member).join()
  if place.fields.why != "" { block(emph(place.fields.why)) }
  own-notes(place)
  session(place)
  ties(place)
})
