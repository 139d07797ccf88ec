// A character: on a sheet of their own, or in brief among others.

#import "../style.typ": *
#import "../boxes.typ"
#import "../holdings.typ"
#import "../sheets.typ": all-ties, closing, portrait, title

#let trait(trait, blank) = box(
  width: 100%, height: if phone { 32pt } else { 38pt }, radius: 3pt,
  // A frame would pass for a box of the form.
  ..if form == none { (stroke: (thickness: if trait.highlighted { 1.3pt } else { 0.5pt })) },
  align(center + horizon, stack(
    spacing: 5pt,
    text(size: 16pt, if blank { hide[0] } else if form != none and trait.highlighted { strong(underline(offset: 2pt, trait.value)) } else { trait.value }),
    text(size: if phone { 9.5pt } else { 8pt }, smallcaps(trait.name)),
  )),
)

#let traits(who) = {
  block(above: 10pt, grid(columns: (1fr,) * if phone { 4 } else { 8 }, gutter: 3pt, ..who.ratings.map(t => trait(t, who.blank))))
  let keys = ()
  if who.ratings.any(t => t.highlighted) { keys.push(if form == none [Heavy frames are highlighted.] else [Underlined traits are highlighted.]) }
  if keys != () { block(above: 4pt, text(size: if phone { 9pt } else { 7.5pt }, quiet(keys.join[ ]))) }
}

#let advances(who) = {
  if who.blank {
    block(above: 14pt, grid(columns: (auto, 1fr, 1fr), gutter: 10pt, [Advances], gap(100%), gap(100%), [], gap(100%), gap(100%), [Hold], gap(100%), gap(100%)))
  }
  holdings.facts(who)
  holdings.lists(who, but: ("Harm", "Ties"))
  if who.at("rules", default: ()) != () { block[*Rules* #who.rules.join(", ", last: " and ").] }
}

// A short list stays together, and goes on the back of a full sheet.
#let moves(who) = if who.moves.len() > 0 { block(width: 100%, breakable: who.moves.len() > 8, {
  section(note: [on a miss, the MC says what happens next])[Moves]
  let one(move) = block(above: 7pt, aside[
    #strong(move.name). #emph(move.trigger) Roll #move.traits.
    #move.outcomes.map(((band, gives)) => [#strong(band) #gives]).join[ ]
    #move.options.join[ · ]
  ])
  who.moves.map(one).join()
}) }

#let sheet(who) = {
  let pictured = who.picture != none or (not phone and form == none)
  grid(
    columns: (1fr, auto), column-gutter: if pictured { 9pt } else { 0pt },
    title(who, who.styled) + if not phone { traits(who) },
    if pictured { portrait(who) },
  )
  if phone { traits(who) }
  if form != none {
    block(above: 9pt, width: 100%, inset: (left: 7pt, y: 2pt), stroke: (left: 1.5pt + amber), aside[
      Fill in the boxes, *save this PDF, and send it to your MC*. Do not “print to PDF”. You can fill it in further, and send it again.
    ])
  }
  if phone { boxes.harm(who) + boxes.experience(who) + boxes.respect(who) } else {
    let left = boxes.respect(who) + boxes.experience(who) + if form == none { holdings.ties(who) }
    block(above: 12pt, grid(columns: (1fr, 1.1fr), column-gutter: 16pt, left, boxes.harm(who)))
  }
  boxes.new-notes
  advances(who)
  if who.places.len() > 0 { section(note: who.rule)[Realms] }
  who.places.map(holdings.brief-of).join()
  if who.objects.len() > 0 { section(note: who.master)[Objects] }
  who.objects.map(holdings.brief-of).join()
  if phone or form != none { all-ties(who) }
  if who.schemes.len() > 0 { section[Schemes] }
  who.schemes.map(holdings.brief-of).join()
  moves(who)
  closing(who, 24)
}

#let brief(who) = {
  whole(who, above: 18pt, {
    holdings.holding-title(who, who.styled, right: box[Respect ◆#who.real #if who.ephemeral != "" [◇#who.ephemeral]])
    block(who.ratings.map(trait => box[#quiet(smallcaps(trait.name)) #strong(trait.value)]).join([ #h(5pt)]))
    let harm = who.harm.map(track => track.columns.join()).join()
    block(aside(if harm == none [Mortal: any harm puts them out.] else {
      harm.map(((label, on, _)) => ticked(label, on)).join([ #h(7pt)])
    }))
    advances(who)
    holdings.own-notes(who)
    holdings.ties(who)
  })
  set heading(offset: 1)
  who.places.map(holdings.brief-of).join()
  who.objects.map(holdings.brief-of).join()
  who.schemes.map(holdings.brief-of).join()
  block(above: 9pt, line(length: 100%, stroke: 0.5pt + amber))
}
