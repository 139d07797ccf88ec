// What objects, shadows and locations share.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let ladder(ladder) = ladder.rungs.enumerate().map(((n, rung)) => {
  if rung.joined [ #quiet[→] ] else if n > 0 [ #h(14pt) #quiet[branch:] ]
  ticked(rung.label, rung.held)
}).join()

#let sheet(thing) = {
  head(thing, thing.subtitle)
  if thing.blank {
    let asked = (
      object: ("Holder", "Purpose", "Function", "Form and materials"),
      location: ("Held by", "In the shadow"),
      shadow: ("Held by", "Ways to"),
    )
    for label in asked.at(thing.kind) { block(above: 12pt)[#label #gap(1fr)] }
    if thing.kind == "shadow" { block(above: 12pt)[#ticked([Under Chaos' influence], false) #h(9pt) #ticked([In Chaos' vicinity], false)] }
  } else { v(8pt); facts(thing) }
  section(note: if thing.blank [#gap(16pt) picks] else { thing.picks })[Features]
  grid(columns: (1fr,) * if phone { 1 } else { 3 }, row-gutter: 8pt, ..thing.ladders.first().rungs.map(rung => ticked(rung.label, rung.held)))
  block(above: 10pt, grid(
    columns: if phone { 1fr } else { (52pt, 1fr) }, row-gutter: 9pt,
    ..thing.ladders.slice(1).map(each => (quiet(each.name), ladder(each))).flatten(),
  ))
  if thing.blank { for label in thing.asks { block(above: 12pt)[#label #gap(1fr)] } }
  if thing.features != "" { block(above: 10pt, emph(thing.features)) }
  section(note: if thing.blank [no pip rates −1, one +1, two +2] else { thing.capacity }, thing.counted)
  counts(thing)
  if thing.kind == "object" {
    block(pips-key)
    block(aside[When it acts in your place, roll its own rating: +1 with one pip, +2 with two, and −1 with none.])
  }
  session(thing)
  if thing.limits != () {
    section(note: [boxes count its moves in a scene or conflict])[#shortened(thing.name, 40)'s own moves]
    moves(thing)
  }
  all-ties(thing)
  closing(thing, 24)
}

#let brief(thing) = whole(thing, {
  holding-title(thing, thing.about)
  facts(thing)
  if thing.blank { block(above: 10pt)[Features #gap(1fr)] } else if thing.features != "" { block(thing.features) }
  counts(thing)
  whose-moves(thing)
  own-notes(thing)
  session(thing)
  ties(thing)
})
