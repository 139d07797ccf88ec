// The parts of a record as a block among others: on its holder's sheet, or on the pages that it shares.

#import "style.typ": *
#import "pictures.typ": picture

#let flags(record) = {
  if record.fields.hidden [ · *hidden*]
  if record.problems > 0 [ · #record.problems #if record.problems == 1 [problem] else [problems]]
}

#let counts(record) = block(breakable: false, grid(
  columns: (1fr,) * if phone { 2 } else { 4 }, row-gutter: 5pt,
  ..record.counts.map(count => {
    let label = if record.blank { count.name } else [#count.name #count.rating]
    if form == none [#pip(count.times > 0)#h(1pt)#pip(count.times > 1) ]
    if record.blank { label } else if count.times == 0 { quiet(label) } else if form == none { label } else { strong(label) }
  }),
))

#let session(record) = if form != none {
  let won = record.session.filter(array.last).map(array.first)
  if won.len() > 0 { block(aside[Won this session: #won.join(", ")]) }
} else if record.session.len() > 0 {
  block(aside[This session: #h(4pt) #record.session.map(option => ticked(..option)).join([ #h(7pt)])])
}

#let moves(record) = if record.moves.len() > 0 {
  let limit(move) = if move.counts.len() == 0 { quiet[no limit] } else if form != none {
    quiet[limit #move.counts.len()]
  } else { move.counts.map(tick).join(h(2pt)) }
  block(if phone { record.moves.map(move => block(spacing: 5pt)[#strong(move.name) (#limit(move)). #move.help]).join() } else {
    text(size: 9pt, grid(
      columns: (auto, 34pt, 1fr), column-gutter: 8pt, row-gutter: 4pt,
      ..record.moves.map(move => (strong(move.name), limit(move), move.help)).flatten(),
    ))
  })
}

#let own-notes(record) = {
  if record.fields.notes != () { block(prose(record.fields.notes)) }
  mc-notes(record.fields.mc_notes)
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
  if gives { block(above: 4pt, aside(record.gives)) }
  own-notes(record)
}

#let yields(place) = if place.blank [yields ◆ #gap(14pt) ◇ #gap(14pt)] else {
  box[yields #strong(place.yield) #aside[(#place.because)]]
}

#let ties(record) = if record.ties != () { block[*Ties.* #record.ties.join(if phone { linebreak() } else [; ])] }

#let written(record, about, body: none) = whole(record, {
  holding-title(record, about)
  body
  own-notes(record)
  ties(record)
})

// Each kind's template is found by the kind's name. It gives `sheet`, for a page to itself, and `brief`.
#let template-of(record) = { import "kinds/" + record.kind + ".typ" as template; template }
#let brief-of(record) = (template-of(record).brief)(record)
