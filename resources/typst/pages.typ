// The pages that belong to no one record.

#import "style.typ": *

#let summary(part) = {
  section(note: [◆ real #h(6pt) ◇ ephemeral])[Respect]
  listing((2fr, 1fr, 1fr, 3fr), ("Character", "Respect", "Experience", "Harm"), part.respect, empty: [No characters yet.])
  section[Realms]
  listing(
    (4fr, 4fr, 2.4fr, 2fr, 4.5fr, 5.5fr), ("Place", "Ruler", "Hold", "Yields", "Because", "Tributes"), part.realms,
    empty: [No places yet.],
  )
  if part.notes != () or part.mc_notes != () { section[Notes] }
  if part.notes != () { block(prose(part.notes)) }
  mc-notes(part.mc_notes)
}

#let tints = (
  order: "#f1d9a6", golden: "#f8ecd0", open: "#ffffff", black: "#efedf1", influence: "#ece6f4", vicinity: "#ddd2ec",
  chaos: "#cdbfe2",
)

#let shadow-map(part) = {
  block(aside[A filled shadow has something of the Real. Solid lines are ways; dashed ones are a Circle's way to its center.])
  block(height: 1fr, width: 100%, layout(size => {
    let wide = size.width / part.columns
    let tall = calc.min(120pt, (size.height - 24pt) / part.rows)
    let type-size = calc.min(9pt, wide / 7.5, tall / 4.6)
    let at(x, y) = (x * wide, y * tall + 14pt)
    set text(size: type-size)
    set par(leading: 0.3em)
    for band in part.bands {
      place(dx: band.start * wide, rect(
        width: (band.end - band.start) * wide, height: part.rows * tall + 22pt, inset: 4pt, stroke: rule-line,
        fill: if not data.ink_saving { rgb(tints.at(band.zone)) },
        align(center, smallcaps(band.label)),
      ))
    }
    for (x1, y1, x2, y2, of-circle) in part.ways {
      place(line(start: at(x1, y1), end: at(x2, y2), stroke: (paint: luma(130), thickness: 0.5pt, dash: if of-circle { "dashed" })))
    }
    for spot in part.spots {
      let (x, y) = at(spot.x, spot.y)
      let radius = type-size * 0.55
      place(dx: x - radius, dy: y - radius, circle(radius: radius, stroke: 0.8pt + amber, fill: if spot.real { amber } else { white }))
      place(dx: x - wide / 2, dy: y + radius + 2pt, box(width: wide, align(center, breaking(13)[
        #strong(shortened(spot.name, 26)) \ #text(size: 0.85em, shortened(spot.caption, 32))
      ])))
    }
  }))
}

#let ledger(part) = listing(
  (1.3fr, 2.5fr, 1.5fr, 6fr, 1.5fr), ("Session", "Character", "Change", "Why", "Balance"), part.lines,
  empty: [No Respect has moved yet.],
)

#let log(part) = {
  if part.sessions.len() == 0 { emph[Nothing has happened yet.] }
  for (name, sentences) in part.sessions {
    section(name)
    for sentence in sentences { par(hanging-indent: 10pt, sentence) }
  }
}

#let reference(part) = {
  set text(size: 8.8pt)
  set par(spacing: 6pt)
  section(note: [10+ strong hit · 7–9 weak hit · 6 or less miss])[Rolls]
  par[Roll 2d6 + trait + modifiers. An object used in a roll gives an advantage if it has that use once over, and a superiority too if twice over. Rolling a highlighted trait checks experience.]
  for (name, words) in part.opening { par[#strong(name). #words] }
  section(note: [limits are per scene or conflict])[Objects that act]
  listing((2fr, 6fr, 6fr, 1fr), ("Use", "Once over", "Twice over", "Limit"), part.acting)
  section(note: [each is worth 1; ephemeral is spent first, and fades as the session ends])[Respect]
  par[*Gained.* #part.gain]
  par[*Spent.* #part.spend]
  section[House rules in force]
  par(part.house.join(" "))
  if part.own.len() > 0 { section[The table's own moves and features] }
  for (name, words) in part.own { par[#strong(name). #words] }
}
