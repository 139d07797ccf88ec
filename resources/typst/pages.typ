// The pages that belong to no one record.

#import "style.typ": *
#import "holdings.typ"

#let summary(part) = {
  if not part.at("continued", default: false) {
    if part.notes != () { block(prose(part.notes)) }
    mc-notes(part.mc_notes)
    section(note: [◆ real #h(6pt) ◇ ephemeral])[Respect]
    listing((2fr, 1fr, 1fr, 3fr), ("Character", "Respect", "Experience", "Harm"), part.respect, empty: [No characters yet.])
  }
  section[Realms]
  listing(
    (4fr, 4fr, 2.4fr, 2fr, 4.5fr, 5.5fr), ("Place", "Ruler", "Hold", "Yields", "Because", "Tributes"), part.items,
    empty: [No places yet.],
  )
}

#let shared(part) = part.items.map(holdings.brief-of).join()

#let ties(part) = listing((1fr, 1fr), ("Tie", if phone { "" } else { "Notes" }), part.items)

#let chronicle(part) = {
  if part.items.len() == 0 { emph[No session has been played yet.] }
  for session in part.items {
    block(above: 16pt, below: 7pt, sticky: true)[#heading(level: 2, session.name) #h(6pt) #emph(session.about)]
    if session.notes != () { block(prose(session.notes)) }
    mc-notes(session.mc_notes)
    if session.story != () { block(sticky: true, below: 5pt, aside(text(fill: amber, smallcaps[What happened]))) }
    for sentence in session.story { block(spacing: 5pt, par(hanging-indent: 10pt, sentence)) }
  }
}

#let tints = (
  order: "#f1d9a6", golden: "#f8ecd0", open: "#ffffff", black: "#efedf1", influence: "#ece6f4", vicinity: "#ddd2ec",
  chaos: "#cdbfe2",
)

#let shadow-map(part) = {
  block(aside[A filled shadow has something of the Real. Solid lines are ways; dashed ones are a Circle's way to its center.])
  block(height: 1fr, width: 100%, layout(size => {
    let wide = size.width / part.columns
    let tall = (size.height - 24pt) / part.rows
    let type-size = calc.min(12pt, wide / if phone { 7 } else { 9 }, tall / 4.6)
    let at(x, y) = (x * wide, y * tall + 14pt)
    set text(size: type-size)
    set par(leading: 0.3em)
    for band in part.bands {
      place(dx: band.start * wide, rect(
        width: (band.end - band.start) * wide, height: part.rows * tall + 22pt, inset: 4pt, stroke: rule-line,
        fill: if not data.ink_saving { rgb(tints.at(band.zone)) },
        align(center, text(size: calc.min(11pt, (band.end - band.start) * wide / 8.5), smallcaps(band.label))),
      ))
    }
    for (x1, y1, x2, y2, of-circle) in part.ways {
      place(line(start: at(x1, y1), end: at(x2, y2), stroke: (paint: luma(130), thickness: 0.5pt, dash: if of-circle { "dashed" })))
    }
    for spot in part.spots {
      let (x, y) = at(spot.x, spot.y)
      let ink = if spot.colour == "" or data.ink_saving { amber } else { rgb(spot.colour) }
      let radius = type-size * 0.55
      place(dx: x - radius, dy: y - radius, circle(radius: radius, stroke: radius / 5 + ink, fill: if spot.real { ink } else { white }))
      place(dx: x - wide / 2, dy: y + radius + 2pt, box(width: wide, align(center, breaking(13, box(
        // The ways pass behind it.
        fill: if data.ink_saving { white } else { rgb(tints.at(spot.zone)) }, outset: type-size / 8,
      )[#strong(shortened(spot.name, 26)) \ #text(size: 0.85em, shortened(spot.caption, 32))]))))
    }
  }))
}

#let ledger(part) = listing(
  (1.3fr, 2.5fr, 1.5fr, 6fr, 1.5fr), ("Session", "Character", "Change", "Why", "Balance"), part.items,
  empty: [No Respect has moved yet.],
)

#let log(part) = {
  if part.items.len() == 0 { emph[Nothing has happened yet.] }
  for (name, sentence) in part.items {
    if name != "" { section(name) }
    par(hanging-indent: 10pt, sentence)
  }
}

#let named(entries) = for (name, words) in entries { par[#strong(name). #words] }

#let rolls(part) = {
  section(note: [10+ strong hit · 7–9 weak hit · 6 or less miss])[Rolls]
  par[Roll 2d6 + trait + modifiers. An object used in a roll gives an advantage if it has that use once over, and a superiority too if twice over. Rolling a highlighted trait checks experience.]
  named(part.opening)
}

#let acting(part) = {
  section(note: [limits are per scene or conflict])[Objects that act]
  if phone { listing(none, ("Use", "Once over:", "Twice over:", "Limit:"), part.acting) } else {
    ruled((auto, 6fr, 6fr, auto), ("Use", "Once over", "Twice over", "Limit"), part.acting)
  }
}

#let respect(part) = {
  section(note: [each is worth 1; ephemeral is spent first, and fades as the session ends])[Respect]
  named((("Gained", part.gain), ("Spent", part.spend)))
}

#let house-rules(part) = {
  section[House rules in force]
  par(part.house.join(" "))
}

#let reference(part) = {
  set text(size: 9.2pt) if not phone
  set par(spacing: 6pt)
  for topic in (rolls, acting, respect, house-rules) { topic(part) }
  if part.own.len() > 0 { section[The table's own moves and features] }
  named(part.own)
}
