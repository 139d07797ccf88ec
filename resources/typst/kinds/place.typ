// A realm.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let history-columns = (1.3fr, 4fr, 4.6fr, 1.6fr, 6fr)

#let history(place) = listing(history-columns, place.history.headings, place.history.rows + place.history.totals.map(row => row.map(cell => if cell == "" { "" } else { strong(cell) })))

#let sheet(place) = {
  across(place.picture)
  let worth = box(inset: 7pt, radius: 4pt, stroke: 0.5pt + amber, if place.blank { yields(place) } else [#text(size: 15pt, place.yield) each session \ #aside(place.because)])
  if phone { title(place, place.subtitle) + block(worth) } else { grid(columns: (1fr, auto), column-gutter: 9pt, title(place, place.subtitle), worth) }
  if place.blank {
    block(above: 12pt)[Ruler #gap(1fr) Proxy #gap(1fr) #ticked([Secure], false) #h(9pt) #ticked([Unchallenged], false)]
  } else { block(aside(place.working.join[ · ])) }
  block(above: 10pt, grid(
    columns: if phone { (1fr,) * 3 } else { (auto,) * 8 }, column-gutter: if phone { 0pt } else { 1fr }, row-gutter: 7pt, align: center,
    ..place.ratings.map(count => stack(spacing: 5pt, smallcaps(count.name), if place.blank { gap(24pt) } else { text(size: 13pt, strong(count.value)) })),
  ))
  session(place)
  section[Members]
  if place.blank { pencil-lines(4) } else if place.members.len() == 0 { emph[None yet.] }
  place.members.map(each => member(each, gives: true)).join()
  facts(place)
  all-ties(place)
  if place.notes != () or place.mc_notes != () { section[Notes] + own-notes(place) }
  section(note: if not phone [with rows to fill in by pencil])[Session by session]
  if phone or place.history.rows != () { history(place) } else { text(size: 9.5pt, ruled(history-columns, place.history.headings, ())) }
  if not phone { pencil-lines(3) + spare-lines(30) }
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
}) + if place.history.rows.any(row => row.slice(2).any(cell => cell != "")) {
  // A short history stays in one piece, or its total could stand alone on the next page.
  block(breakable: place.history.rows.flatten().join().len() > 400, history(place))
}
