// The sheets that give a record a page to itself.

#import "style.typ": *
#import "holdings.typ": counts, flags, member, moves, own-notes, plan, session, yields

#let portrait(record) = {
  let (width, height) = if phone { (42pt, 56pt) } else { (72pt, 96pt) }
  box(
    width: width, height: height, radius: 4pt, clip: true, stroke: 0.5pt + amber,
    if record.portrait != none { picture(record.portrait, width, height) } else { align(center + horizon, quiet(emph[portrait])) },
  )
}

#let title(record, under) = if record.blank {
  heading(level: 1, text(size: 11pt, record.name))
  v(14pt)
  gap(70%)
} else {
  heading(level: 1, if record.name.clusters().len() > 40 { text(size: 15pt, record.name) } else { record.name })
  emph[#under#flags(record)]
}

// A sheet that is full is not given a second page just for empty lines.
#let closing(record, lines) = if record.fields.notes != () or record.fields.mc_notes != () {
  section[Notes]
  own-notes(record)
  spare-lines(lines)
} else if not phone and form == none {
  block(height: 1fr, width: 100%, spacing: 0pt, layout(size => if size.height > 60pt {
    v(12pt)
    section[Notes]
    pencil-lines(calc.min(lines, calc.floor((size.height - 52pt) / 17pt)))
  }))
}

#let all-ties(record) = if record.ties.len() > 0 { section[Ties]; record.ties.map(tie => block(above: 5pt, tie)).join() }

#let head(record, under) = grid(
  columns: (1fr, auto), column-gutter: 9pt,
  title(record, under),
  if record.portrait != none { portrait(record) },
)

#let ladder(ladder) = ladder.rungs.enumerate().map(((n, rung)) => {
  if rung.joined [ #quiet[→] ] else if n > 0 [ #h(14pt) #quiet[branch:] ]
  ticked(rung.label, rung.held)
}).join()

#let thing(thing) = {
  head(thing, [#upper(thing.kind.first())#thing.kind.slice(1), #thing.held])
  if thing.blank {
    let asked = (
      object: ("Holder", "Purpose", "Function", "Form and materials"),
      location: ("Held by", "In the shadow"),
      shadow: ("Held by", "Ways to"),
    )
    for label in asked.at(thing.kind) { block(above: 12pt)[#label #gap(1fr)] }
    if thing.kind == "shadow" { block(above: 12pt)[#ticked([Under Chaos' influence], false) #h(9pt) #ticked([In Chaos' vicinity], false)] }
  } else if thing.about != "" { block(above: 8pt, thing.about) }
  section(note: if thing.blank [#gap(16pt) picks] else { thing.picks })[Features]
  grid(columns: (1fr,) * if phone { 1 } else { 3 }, row-gutter: 8pt, ..thing.ladders.first().rungs.map(rung => ticked(rung.label, rung.held)))
  block(above: 10pt, grid(
    columns: if phone { 1fr } else { (52pt, 1fr) }, row-gutter: 9pt,
    ..thing.ladders.slice(1).map(each => (quiet(each.name), ladder(each))).flatten(),
  ))
  if thing.blank { for label in thing.asks { block(above: 12pt)[#label #gap(1fr)] } }
  if thing.features != "" { block(above: 10pt, emph(thing.features)) }
  section(note: if thing.blank [none rates −1, once over +1, twice over +2] else { thing.capacity }, thing.counted)
  counts(thing)
  session(thing)
  if thing.moves.len() > 0 {
    section(note: [boxes count its moves in a scene or conflict])[Its moves]
    moves(thing)
  }
  all-ties(thing)
  closing(thing, 24)
}

#let realm(place) = {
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

#let scheme(scheme) = {
  head(scheme, [Scheme, #scheme.held, #scheme.about])
  if scheme.blank {
    for label in ("Schemer", "Means") { block(above: 12pt)[#label #gap(1fr)] }
    section(note: [the MC sets one to four])[Caveats]
    for kind in scheme.kinds { block(above: 12pt)[#ticked(kind, false) #gap(1fr)] }
  } else { plan(scheme) }
  closing(scheme, 24)
}

#let faction(faction) = {
  head(faction, [Faction])
  if faction.blank { block(above: 12pt)[Ambition #gap(1fr)] }
  if faction.fields.ambition != "" { block(above: 8pt)[*Ambition.* #faction.fields.ambition] }
  all-ties(faction)
  closing(faction, 24)
}

#let note-page(record) = {
  head(record, record.about)
  if record.blank { spare-lines(40) } else {
    block(above: 10pt, prose(record.fields.notes))
    mc-notes(record.fields.mc_notes)
  }
}
