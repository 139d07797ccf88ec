// The parts of a record as a block among others: on its holder's sheet, or on the pages that it shares.

#import "style.typ": *
#import "pictures.typ": picture

#let flags(record) = {
  if record.hidden [ · *hidden*]
  if record.problems > 0 [ · #record.problems #if record.problems == 1 [problem] else [problems]]
}

#let pips(count) = if form == none { box(pip(count > 0) + h(1pt) + pip(count > 1)) } else { ("", "One pip:", "Two pips:").at(count) }
#let pips-key = emph[#pips(1) an advantage when you roll that trait with the object. #pips(2) a superiority too. Neither adds to the dice.]

// An object's uses have no numbers, which would read as bonuses to its holder's rolls.
#let counts(record) = if record.blank {
  block(breakable: false, layout(size => grid(
    columns: (1fr,) * if size.width < 300pt { 2 } else { 4 }, row-gutter: 5pt, ..record.ratings.map(count => [#pips(0) #count.name]),
  )))
} else if record.kind == "object" {
  for times in (2, 1) {
    let names = record.ratings.filter(count => calc.min(2, count.pips) == times).map(count => count.name)
    if names != () { block(spacing: 5pt, par(hanging-indent: 19pt)[#pips(times) #names.join(", ")]) }
  }
} else {
  let had = record.ratings.filter(count => count.pips > 0).sorted(key: count => -count.pips)
  let rest = if had == () { ([every tribute is −1],) } else if had.len() < record.ratings.len() { (quiet[the rest −1],) } else { () }
  block((..had.map(count => box[#count.name #strong(count.value)]), ..rest).join[ · ])
}

#let session(record, lead: [This session:]) = if data.book {} else if form != none {
  let won = record.session.filter(array.last).map(array.first)
  if won.len() > 0 { block(aside[Won this session: #won.join(", ")]) }
} else if record.session.len() > 0 {
  block([#lead #record.session.map(option => ticked(..option)).join([ #h(4pt)])])
}

#let listed(record, heading) = record.lists.at(heading, default: ())

#let moves(record) = if record.limits != () {
  let limit(counts) = if counts == () {} else if form != none or data.book { quiet[(#counts.len() in a scene)] } else { counts.map(tick).join(h(2pt)) }
  for (move, counts) in listed(record, "Its moves").zip(record.limits) { block(spacing: 5pt)[#strong(move.title + ".") #move.text #limit(counts)] }
}

#let whose-moves(record) = if record.limits != () {
  block(above: 8pt, below: 5pt, sticky: true, emph[#record.name's own moves, which it makes against someone:])
  moves(record)
}

#let facts(record) = if record.facts != () { block(record.facts.map(((label, words)) => [#strong(label). #words]).join[ ]) }

// Every list but those that the template has placed itself.
#let lists(record, but: ()) = for (heading, items) in record.lists {
  let words(item) = [#if item.title != "" [#strong(item.title): ]#item.text]
  let run-in(item) = words((..item, text: item.text.trim(".", at: end, repeat: false)))
  if heading in but {} else if items.first().done == none { block[#strong(heading). #items.map(run-in).join[; ]] } else {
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
#let holding-title(record, about, right: none) = block(below: 9pt, sticky: true, if record.blank {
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
  let is-pictured = record.kind == "page" and record.thumbnail != none
  holding-title(record + if is-pictured { (thumbnail: none) }, record.subtitle)
  if is-pictured { block(picture(record.thumbnail, 150pt)) }
  facts(record)
  lists(record)
  own-notes(record)
})

// Each kind's template is found by the kind's name. It gives `sheet`, for a page to itself, and `brief`.
#let template-of(record) = { import "kinds/" + record.kind + ".typ" as template; template }
#let brief-of(record) = (template-of(record).brief)(record)
