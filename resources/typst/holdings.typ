// The parts of a record as a block among others: on its holder's sheet, or on the pages that it shares.

#import "style.typ": *
#import "pictures.typ": picture

#let flags(record) = {
  if record.hidden [ · *hidden*]
  if record.problems > 0 [ · #record.problems #if record.problems == 1 [problem] else [problems]]
}

#let counts(record) = block(breakable: false, grid(
  columns: (1fr,) * if phone { 2 } else { 4 }, row-gutter: 5pt,
  ..record.ratings.map(count => {
    let label = if record.blank { count.name } else [#count.name #count.value]
    if form == none [#pip(count.pips > 0)#h(1pt)#pip(count.pips > 1) ]
    if record.blank { label } else if count.pips == 0 { quiet(label) } else if form == none { label } else { strong(label) }
  }),
))

#let session(record) = if form != none {
  let won = record.session.filter(array.last).map(array.first)
  if won.len() > 0 { block(aside[Won this session: #won.join(", ")]) }
} else if record.session.len() > 0 {
  block(aside[This session: #h(4pt) #record.session.map(option => ticked(..option)).join([ #h(7pt)])])
}

#let listed(record, heading) = record.lists.at(heading, default: ())

#let moves(record) = if record.limits != () {
  let limit(counts) = if counts == () { quiet[no limit] } else if form != none { quiet[limit #counts.len()] } else { counts.map(tick).join(h(2pt)) }
  let each = listed(record, "Its moves").zip(record.limits)
  block(if phone { each.map(((move, counts)) => block(spacing: 5pt)[#strong(move.title) (#limit(counts)). #move.text]).join() } else {
    text(size: 9pt, grid(
      columns: (auto, 34pt, 1fr), column-gutter: 8pt, row-gutter: 4pt,
      ..each.map(((move, counts)) => (strong(move.title), limit(counts), move.text)).flatten(),
    ))
  })
}

#let facts(record) = if record.facts != () { block(record.facts.map(((label, words)) => [#strong(label). #words]).join[ ]) }

// Every list but those that the template has placed itself.
#let lists(record, but: ()) = for (heading, items) in record.lists {
  let words(item) = [#if item.title != "" [#strong(item.title): ]#item.text]
  if heading in but {} else if items.first().done == none { block[#strong(heading). #items.map(words).join[; ]] } else {
    for item in items { par(hanging-indent: 12pt)[#done(item.done)~#words(item)] }
  }
}

#let own-notes(record) = {
  if record.notes != () { block(prose(record.notes)) }
  mc-notes(record.mc_notes)
}

// It hangs round its line without making that taller, so that a full sheet keeps to one page.
#let thumbnail(record, height: 19pt) = if record.thumbnail != none {
  let width = height * record.thumbnail.aspect
  box(width: width, height: 7pt, place(horizon, picture(record.thumbnail, width, radius: 2pt))) + h(5pt)
}

// The name goes into the bookmarks; the line that shows it holds more than a heading should.
#let holding-title(record, about, right: none) = block(below: 7pt, sticky: true, if record.blank {
  v(6pt) + gap(45%) + h(1fr) + right
} else {
  thumbnail(record)
  heading(depth: 2, record.name)
  if phone and (about != "" or right != none) { linebreak() } else { h(6pt) }
  emph[#about#flags(record)]
  if right != none { if phone { linebreak() } else [ #h(1fr)]; right }
})

#let member(record, gives: false) = {
  block[#thumbnail(record, height: 11pt)#strong(record.name), #record.about#flags(record). #record.features]
  facts(record)
  if gives { block(above: 4pt, aside(record.gives)) }
  own-notes(record)
}

#let yields(place) = if place.blank [yields ◆ #gap(14pt) ◇ #gap(14pt)] else {
  box[yields #strong(place.yield) #aside[(#place.because)]]
}

#let ties(record) = if "Ties" in record.lists { block[*Ties.* #record.lists.Ties.map(tie => tie.text).join(if phone { linebreak() } else [; ])] }

#let written(record) = whole(record, {
  holding-title(record, record.subtitle)
  facts(record)
  lists(record)
  own-notes(record)
})

// Each kind's template is found by the kind's name. It gives `sheet`, for a page to itself, and `brief`.
#let template-of(record) = { import "kinds/" + record.kind + ".typ" as template; template }
#let brief-of(record) = (template-of(record).brief)(record)
