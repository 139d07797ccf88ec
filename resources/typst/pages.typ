// The pages that belong to no one record.

#import "style.typ": *
#import "holdings.typ"
#import "kinds/place.typ": illustrated
#import "pictures.typ": in-a-row

#let summary(part) = {
  if not part.at("continued", default: false) {
    if part.notes != () { block(prose(part.notes)) }
    mc-notes(part.mc_notes)
    section(note: [◆ real #h(6pt) ◇ ephemeral])[Respect]
    listing((2fr, 1fr, 1fr, 3fr), ("Character", "Respect", "Experience", "Harm"), part.respect, empty: [No characters yet.])
  }
  if part.items != () { section[Realms] }
  if part.items != () { listing(
    (4fr, 4fr, 2.6fr, 2fr, 4.3fr, 5.5fr), ("Realm", "Ruler", "Hold", "Yields", "Because", "Tributes"), part.items,
  ) }
}

#let shared(part) = {
  if part.items.any(one => one.kind == "object" or one.at("objects", default: ()) != ()) { block(sticky: true, aside(holdings.pips-key)) }
  part.items.map(holdings.brief-of).join()
}

#let realms(part) = part.items.map(illustrated).join()

#let ties(part) = listing((1fr, 1fr), ("Tie", if phone { "" } else { "Notes" }), part.items)

// A chapter opens with a tall letter, if it opens with a plain paragraph in a Latin script.
#let opening(lines) = {
  let first = lines.first()
  let letter = if first.kind == "paragraph" and first.indent == 0 and first.pieces != () and first.pieces.first().last() == () { first.pieces.first().first().match(regex("^\p{Latin}\p{M}*")) }
  if letter == none { return prose(lines) }
  let (words, ..looks) = first.pieces.first()
  let rest = first + (pieces: ((words.slice(letter.end), ..looks), ..first.pieces.slice(1)))
  prose((rest,), initial: text(size: 2.3em, fill: amber, letter.text))
  prose(lines.slice(1))
}

#let chronicle(part) = {
  if part.items.len() == 0 { emph[No session has been played yet.] }
  show heading.where(level: 2): it => text(size: if phone { 16pt } else { 21pt }, weight: "regular", it.body)
  for session in part.items {
    block(above: 26pt, below: 12pt, width: 100%, sticky: true, breakable: false, align(center, {
      if session.about != "" { block(below: 9pt, text(size: 9.5pt, tracking: 1pt, quiet(smallcaps(session.about)))) }
      block(heading(level: 2, session.name))
      if session.cast.any(card => card != none) { block(above: 10pt, in-a-row(session.cast, if phone { 27pt } else { 38pt }, 5pt)) }
    }))
    pad(x: if phone { 0pt } else { 36pt }, {
      if session.notes != () { block({ set text(size: 11.5pt); set par(justify: not phone); opening(session.notes) }) }
      mc-notes(session.mc_notes)
      if session.story != () { section[What happened] }
      for some in session.story.chunks(6) { par(some.join(" ")) }
      if session.sums != () { block(above: 9pt, aside(emph(session.sums.join(linebreak())))) }
    })
  }
}

#let ledger(part) = listing(
  (1.3fr, 2.5fr, 1.5fr, 6fr, 1.5fr), ("Session", "Character", "Change", "Why", "Balance"), part.items,
  empty: [No Respect has moved yet.],
)

#let log(part) = {
  set text(size: 9.5pt)
  set par(spacing: 5pt)
  if part.items.len() == 0 { emph[Nothing has happened yet.] }
  for (name, sentence) in part.items {
    if name != "" { section(name) }
    par(hanging-indent: 10pt, sentence)
  }
}

#let named(entries) = for (name, words) in entries { par[#strong(name). #words] }

#let rolls(part) = {
  section(note: [10+ strong hit · 7–9 weak hit · 6 or less miss])[Rolls]
  par[Roll 2d6 + trait + modifiers. An object used in a roll gives an advantage if it has one pip of that trait, and a superiority too with two. Rolling a highlighted trait earns 1 experience.]
  named(part.opening)
}

#let acting(part) = {
  section(note: [limits are per scene or conflict])[Objects that act]
  if phone { listing(none, ("Use", "One pip:", "Two pips:", "Limit:"), part.acting) } else {
    ruled((auto, 6fr, 6fr, auto), ("Use", "One pip", "Two pips", "Limit"), part.acting)
  }
}

#let respect(part) = {
  section(note: [each is worth 1; ephemeral is spent first, and fades as the session ends])[Respect]
  named((("Gained", part.gain), ("Spent", part.spend), ("A realm's yield", part.yield)))
}

#let house-rules(part) = {
  section[House rules in force]
  par(part.house.join(" "))
}

#let reference(part) = {
  set text(size: 8.9pt) if not phone
  set par(spacing: 5.5pt)
  for topic in (rolls, acting, respect, house-rules) { topic(part) }
  if part.own.len() > 0 { section[The table's own moves and features] }
  named(part.own)
}
