// A realm.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let sheet(place) = {
  head(place, place.subtitle)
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
  facts(place)
  all-ties(place)
  closing(place, 24)
}

#let details(place) = {
  counts(place)
  place.members.map(member).join()
  facts(place)
  own-notes(place)
  session(place)
  ties(place)
}

#let brief(place) = whole(place, holding-title(place, place.held, right: yields(place)) + details(place))

// In the book: under its landscape, beside its ruler's card.
#let illustrated(place) = whole(place, above: 24pt, {
  across(place.picture)
  block(below: 9pt, sticky: true, grid(
    columns: (1fr, auto, auto), column-gutter: 8pt, align: horizon,
    {
      show heading: it => text(size: if phone { 15pt } else { 20pt }, weight: "regular", it.body)
      block(below: 7pt, heading(level: 2, place.name))
      emph[#place.held#flags(place)]
    },
    align(right)[#text(size: if phone { 13pt } else { 18pt }, fill: amber, place.yield) #if not phone [\ #aside(quiet(place.because))]],
    picture(place.rulers_card, 30pt),
  ))
  details(place)
})
