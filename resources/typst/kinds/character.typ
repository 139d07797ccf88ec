// A character: as a playbook of two sides, or in brief among others.

#import "../style.typ": *
#import "../boxes.typ"
#import "../holdings.typ"
#import "../pictures.typ": picture
#import "../sheets.typ": closing, portrait, title

#let trait(trait, blank) = box(
  width: 100%, height: if phone { 32pt } else { 36pt }, radius: 3pt,
  // A frame would pass for a box of the form.
  ..if form == none { (stroke: 0.5pt) },
  if form == none { place(top + right, dx: -3pt, dy: 3pt, circle(radius: 3pt, stroke: 0.5pt, fill: if trait.highlighted { luma(150) })) } + align(center + horizon, stack(
    spacing: 5pt,
    text(size: 16pt, if blank { hide[0] } else if form != none and trait.highlighted { strong(underline(offset: 2pt, trait.value)) } else { trait.value }),
    text(size: 9.5pt, smallcaps(trait.name)),
  )),
)

#let traits(who) = {
  block(above: 8pt, grid(columns: (1fr,) * if phone { 4 } else { 8 }, gutter: 3pt, ..who.ratings.map(t => trait(t, who.blank))))
  if not who.npc {
    block(above: 4pt, aside(quiet[#if form == none [Mark the circles of the highlighted traits.] else [The underlined traits are highlighted.] Rolling one earns 1 experience.]))
  }
}

#let side-by-side(left, right, shares: (1fr, 1fr)) = if phone { left + right } else {
  block(above: 11pt, grid(columns: shares, column-gutter: 16pt, left, right))
}

#let hold(who) = {
  let held = holdings.listed(who, "Hold").map(one => [#one.text for #one.title]).join[; ]
  if form == none { block(above: 9pt)[Hold #held #gap(1fr) Forwards #gap(50pt)] } else if held != none { block[Hold #held] }
}

#let realm(place) = block(above: 6pt, breakable: (place.held + place.name).len() > 300, {
  let words = {
    holdings.holding-title(place + (thumbnail: none), if place.blank { "" } else { place.held }, right: if place.blank { holdings.yields(place) } else { strong[yields #place.yield] })
    holdings.counts(place)
    holdings.session(place)
  }
  if place.picture == none { words } else if phone { block(picture(place.picture, 231pt)) + words } else {
    grid(columns: (auto, 1fr), column-gutter: 9pt, align: horizon, picture(place.picture, 128pt), words)
  }
}) + {
  place.members.map(holdings.member).join()
  holdings.facts(place)
  holdings.own-notes(place)
  holdings.ties(place)
}

#let object(thing) = {
  if thing.blank { v(8pt) + gap(100%) + v(8pt) + gap(100%) } else {
    grid(
      columns: (auto, 1fr), column-gutter: if thing.thumbnail == none { 0pt } else { 6pt }, picture(thing.thumbnail, 22pt),
      { block(below: 5pt, heading(depth: 2, text(size: 11pt, weight: "bold", thing.name))); emph[#thing.sentence#holdings.flags(thing)] },
    )
  }
  holdings.counts(thing)
  holdings.session(thing, lead: none)
}

#let objects(who) = if who.objects != () {
  section(note: who.master)[Objects]
  let across = if phone { 1 } else if who.objects.len() in (1, 2, 4) { 2 } else { 3 }
  for some in who.objects.chunks(across) {
    // A frame would pass for a box of the form.
    let framed = if form == none { (stroke: 0.5pt + amber, inset: 6pt) } else { (:) }
    block(spacing: 6pt, breakable: some.any(thing => thing.sentence.len() > 400), grid(columns: (1fr,) * across, gutter: 6pt, ..some.map(thing => grid.cell(..framed, object(thing)))))
  }
  block(holdings.pips-key)
}

#let advances-and-ties(who) = {
  let listed(heading, name) = {
    let items = holdings.listed(who, heading)
    if items != () or form == none { section(name) }
    for item in items { block(spacing: 5pt, par(hanging-indent: 9pt)[#if item.title != "" { strong(item.title + ".") } #item.text]) }
    if who.blank { pencil-lines(4) } else if form == none and who.objects.len() < 3 { pencil-lines(if items.len() < 5 { 2 } else { 1 }) }
  }
  side-by-side(listed("Advances", [Advances]), listed("Ties", [Family and ties]), shares: (3fr, 2fr))
}

#let move(move, blank) = block(above: 8pt, width: 100%, breakable: json.encode(move).len() > 1500, {
  block(below: 4pt, width: 100%, sticky: true, inset: (bottom: 3pt), stroke: (bottom: rule-line), {
    text(size: 10.5pt, strong(move.name)); h(6pt); h(1fr)
    box(text(fill: amber, strong(if blank { move.traits } else { move.best })))
  })
  set par(leading: 0.42em)
  if move.trigger != "" or move.choice != "" { emph[#move.trigger #if move.choice != "" [Roll #move.choice.]] + linebreak() }
  move.outcomes.map(((band, gives)) => [#strong(band) #gives]).join[ ]
  if move.options != () { block(above: 4pt, list(indent: 3pt, body-indent: 4pt, spacing: 0.42em, ..move.options)) }
})

// What does not change in play.
#let described(thing) = {
  block(above: 7pt)[#strong(thing.name). #if thing.features != "" [#thing.features.] #thing.facts.map(((label, words)) => [#emph(label): #words.]).join[ ]]
  holdings.own-notes(thing)
  holdings.ties(thing)
}

#let scheme(scheme) = {
  block[#strong(scheme.name), #emph(scheme.about + holdings.flags(scheme)). #scheme.facts.map(((label, words)) => [#label: #words]).join[ ]]
  let caveats = holdings.listed(scheme, "Caveats")
  if caveats != () { block(caveats.map(one => [#done(one.done)~#one.text]).join([ #h(6pt)])) }
  holdings.lists(scheme, but: ("Caveats",))
  holdings.own-notes(scheme)
}

#let back(who) = {
  who.moves.map(one => move(one, who.blank)).join()
  for thing in who.objects.filter(thing => thing.limits != ()) {
    section[#shortened(thing.name, 30)'s own moves]
    block(sticky: true, aside(quiet[It makes these against someone.#if form == none [ Boxes count them in a scene.]]))
    holdings.moves(thing)
  }
}

#let written(who) = if not who.blank {
  let held = who.objects.map(described).join()
  if held != none { section[More about the objects] + held }
  holdings.facts(who)
  holdings.lists(who, but: ("Harm", "Ties", "Hold", "Advances"))
}

#let sheet(who) = {
  set text(size: 9.5pt) if not phone
  set par(spacing: 6pt)
  let pictured = who.picture != none or (not phone and form == none)
  grid(
    columns: (auto, 1fr), column-gutter: if pictured { 9pt } else { 0pt },
    if pictured { portrait(who) },
    title(who, who.styled) + if not phone { traits(who) },
  )
  if phone { traits(who) }
  if form != none {
    block(above: 9pt, width: 100%, inset: (left: 7pt, y: 2pt), stroke: (left: 1.5pt + amber))[
      Fill in the boxes, *save this PDF, and send it to your MC*. Do not “print to PDF”. You can fill it in further, and send it again.
    ]
  }
  side-by-side(boxes.respect(who) + boxes.experience(who) + hold(who), boxes.harm(who))
  boxes.new-notes
  if who.places != () { section(note: who.rule, if who.places.len() == 1 [Realm] else [Realms]) }
  who.places.map(realm).join()
  objects(who)
  advances-and-ties(who)
  if who.schemes != () { section[Schemes] }
  who.schemes.map(scheme).join()
  if phone or who.moves == () {
    if who.moves != () { section(note: [on 6 or less, the MC says what happens])[Moves] }
    back(who) + written(who) + closing(who, 24)
  } else {
    closing(who + (notes: (), mc_notes: ()), 24)
    if form == none { pagebreak(weak: true) }
    section(note: [two dice + the trait · on 6 or less, the MC says what happens], if who.blank [Moves] else [#shortened(who.name, 24)'s moves])
    columns(2, gutter: 16pt, back(who) + written(who) + closing(who, 40))
  }
}

#let brief(who) = {
  whole(who, above: 20pt, grid(
    columns: (auto, 1fr), column-gutter: if who.thumbnail == none { 0pt } else { 10pt },
    picture(who.thumbnail, if who.npc or phone { 30pt } else { 58pt }),
    {
      let has-respect = not who.npc or who.real != "0" or who.ephemeral != ""
      holdings.holding-title(who + (thumbnail: none), who.styled, right: if has-respect { box[Respect ◆#who.real #if who.ephemeral != "" [◇#who.ephemeral]] })
      let traits = who.ratings.filter(trait => not who.npc or trait.value != "0")
      if traits != () { block(traits.map(trait => box[#quiet(smallcaps(trait.name)) #strong(trait.value)]).join([ #h(3pt)])) }
      if who.harm == () { block[Mortal: any harm puts them out.] }
      holdings.facts(who)
      holdings.lists(who, but: ("Ties",))
      if who.at("rules", default: ()) != () { block[*Rules* #who.rules.join(", ", last: " and ").] }
      holdings.ties(who)
    },
  ))
  holdings.own-notes(who)
  set heading(offset: 1)
  (who.places + who.objects + who.schemes).map(holdings.brief-of).join()
  block(above: 9pt, line(length: 100%, stroke: 0.5pt + amber))
}
