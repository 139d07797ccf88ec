// The sheets of characters, things and places.

#import "style.typ": *

#let picture(record, width, height) = {
  let wide = calc.max(width, height * record.portrait.aspect)
  let tall = wide / record.portrait.aspect
  let share(hundredths) = calc.clamp(hundredths, 0, 100) / 100
  box(width: width, height: height, place(
    top + left,
    dx: (width - wide) * share(record.fields.portrait_left), dy: (height - tall) * share(record.fields.portrait_top),
    box(width: wide, height: tall, image(record.portrait.file, width: 100%, height: 100%, alt: "Portrait of " + record.name)),
  ))
}

#let portrait(record) = box(
  width: 72pt, height: 96pt, radius: 4pt, clip: true, stroke: 0.5pt + amber,
  if record.portrait != none { picture(record, 72pt, 96pt) } else { align(center + horizon, quiet(emph[portrait])) },
)

#let flags(record) = {
  if record.fields.hidden [ · *hidden*]
  if record.problems > 0 [ · #record.problems #if record.problems == 1 [problem] else [problems]]
}

#let title(record, under) = if record.blank {
  heading(level: 1, text(size: 11pt, record.name))
  v(14pt)
  gap(70%)
} else {
  heading(level: 1, if record.name.clusters().len() > 40 { text(size: 15pt, record.name) } else { record.name })
  emph[#under#flags(record)]
}

#let counts(record) = block(breakable: false, grid(
  columns: (1fr,) * 4, row-gutter: 5pt,
  ..record.counts.map(count => {
    let label = if record.blank { count.name } else [#count.name #count.rating]
    [#pip(count.times > 0)#h(1pt)#pip(count.times > 1) #if count.times > 0 or record.blank { label } else { quiet(label) }]
  }),
))

#let session(record) = if record.session.len() > 0 {
  block(aside[This session: #h(4pt) #record.session.map(option => ticked(..option)).join(h(9pt))])
}

#let moves(record) = if record.moves.len() > 0 {
  block(text(size: 9pt, grid(
    columns: (auto, 34pt, 1fr), column-gutter: 8pt, row-gutter: 4pt,
    ..record.moves.map(move => (
      strong(move.name),
      if move.counts.len() > 0 { move.counts.map(tick).join(h(2pt)) } else { quiet[no limit] },
      move.help,
    )).flatten(),
  )))
}

#let own-notes(record) = {
  if record.fields.notes != () { block(prose(record.fields.notes)) }
  mc-notes(record.fields.mc_notes)
}

#let thumbnail(record) = if record.portrait != none {
  box(radius: 2pt, clip: true, baseline: 25%, picture(record, 22pt, 26pt)) + h(5pt)
}

// The name goes into the bookmarks; the line that shows it holds more than a heading should.
#let holding-title(record, right: none) = block(above: 13pt, below: 7pt, sticky: true, if record.blank {
  v(6pt) + gap(45%) + h(1fr) + right
} else {
  thumbnail(record)
  heading(level: 2, record.name)
  [#h(6pt) #emph[#record.about#flags(record)] #h(1fr) #right]
})

#let member(record, gives: false) = {
  block[#thumbnail(record)#strong(record.name), #record.about#flags(record). #record.features]
  if gives { block(above: 4pt, aside(record.gives)) }
  own-notes(record)
}

#let yields(place) = if place.blank [yields ◆ #gap(14pt) ◇ #gap(14pt)] else {
  box[yields #strong(place.yield) #aside[(#place.because)]]
}

#let notes(record) = {
  section[Notes]
  if record.fields.notes != () { block(prose(record.fields.notes)) }
  mc-notes(record.fields.mc_notes)
}

// A sheet that is full is not given a second page just for empty lines.
#let closing(record, lines) = if record.fields.notes != () or record.fields.mc_notes != () {
  notes(record)
  spare-lines(lines)
} else {
  block(height: 1fr, width: 100%, spacing: 14pt, layout(size => if size.height > 45pt {
    section[Notes]
    pencil-lines(calc.min(lines, calc.floor((size.height - 24pt) / 17pt)))
  }))
}

#let trait(trait, blank) = box(
  width: 100%, height: 38pt, radius: 3pt,
  stroke: (thickness: if trait.highlighted { 1.3pt } else { 0.5pt }, dash: if trait.derived { "dotted" }),
  align(center + horizon, stack(
    spacing: 5pt,
    text(size: 16pt, if blank { hide[0] } else { trait.value }),
    text(size: 8pt, smallcaps(trait.name) + if trait.by_hand [†]),
  )),
)

#let ties(record) = if record.ties.len() > 0 {
  section[Ties]
  for tie in record.ties { block(above: 5pt, tie) }
}

#let plan(scheme) = {
  if scheme.fields.means != "" { block[*Means.* #scheme.fields.means] }
  for (text, met) in scheme.caveats { block[#tick(met) #text] }
  if scheme.gave != "" { block[*It gave* #scheme.gave.] }
}

#let character(who) = {
  grid(
    columns: (1fr, auto), column-gutter: 9pt,
    {
      title(who, who.fields.epithet)
      block(above: 12pt, grid(columns: (1fr,) * 8, column-gutter: 3pt, ..who.traits.map(t => trait(t, who.blank))))
      let keys = ()
      if who.traits.any(t => t.highlighted) { keys.push[Heavy frames are highlighted.] }
      if who.traits.any(t => t.by_hand) { keys.push[† Set by hand.] }
      block(above: 4pt, text(size: 7.5pt, quiet(keys.join[ ])))
    },
    portrait(who),
  )
  grid(
    columns: (1fr, 1fr), column-gutter: 16pt,
    {
      section[Respect]
      let amount(value) = if value == "" or who.blank { gap(30pt) } else { text(size: 15pt, value) }
      [◆ #amount(who.real) real #h(14pt) ◇ #amount(who.ephemeral) ephemeral]
      if not who.fields.npc {
        section(note: [10 buy a minor advance, 20 a major])[Experience]
        who.experience.chunks(10).map(ten => ten.map(tick).join(h(3pt))).join(h(9pt))
      }
    },
    {
      section[Harm]
      if who.harm.len() == 0 [Mortal: any harm puts them out.]
      text(size: 9.5pt, grid(columns: (1fr,) * 3, row-gutter: 4pt, ..who.harm.map(level => ticked(..level))))
    },
  )
  if who.blank { block(above: 14pt)[Advances #gap(1fr)]; block(above: 10pt)[Hold #gap(1fr)] }
  if who.advances.len() > 0 {
    block(who.advances.map(((name, size, gives)) => [#if size == "major" { strong(name) } else { name } (#size#if gives != "" [: #gives])]).join[ · ])
  }
  if who.hold.len() > 0 { block[*Hold.* #who.hold.join(" · ")] }
  if who.places.len() > 0 { section(note: who.rule)[Realms] }
  for place in who.places {
    holding-title(place, right: yields(place))
    counts(place)
    place.members.map(member).join()
    if place.fields.why != "" { block(emph(place.fields.why)) }
    own-notes(place)
    session(place)
  }
  if who.objects.len() > 0 { section(note: who.master)[Objects] }
  for object in who.objects {
    holding-title(object)
    if object.blank { block(above: 10pt)[Features #gap(1fr)] } else if object.features != "" { block(object.features) }
    counts(object)
    moves(object)
    own-notes(object)
    session(object)
  }
  ties(who)
  if who.schemes.len() > 0 { section[Schemes] }
  for scheme in who.schemes {
    holding-title(scheme)
    plan(scheme)
    own-notes(scheme)
  }
  closing(who, 24)
}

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
  grid(columns: (1fr,) * 3, row-gutter: 8pt, ..thing.ladders.first().rungs.map(rung => ticked(rung.label, rung.held)))
  block(above: 10pt, grid(
    columns: (52pt, 1fr), row-gutter: 9pt,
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
  ties(faction)
  closing(faction, 24)
}

#let note-page(record) = {
  head(record, record.about)
  if record.blank { spare-lines(40) } else {
    block(above: 10pt, prose(record.fields.notes))
    mc-notes(record.fields.mc_notes)
  }
}
