// A character's boxes for harm, experience and Respect: to tick with a pencil, or as a form.

#import "style.typ": *

#let side = if form == none { 7.5pt } else if phone { 20pt } else { 13pt }

// The link tells where the form's box goes.
#let field(name, width, height, body: none) = link("field:" + name, box(
  width: width, height: height, radius: 2pt, stroke: 0.7pt, fill: if not data.ink_saving { rgb("#fdf8ec") }, body,
))

// On paper a marked box is grey, so that a pencil can cross it out. In a form, a tick is printed too,
// for a previewer that draws no form. The form's own box covers it.
#let tick-box(on, name) = if form == none { box(fill: if on { luma(175) }, baseline: 0.6pt, box(width: side, height: side, stroke: 0.5pt)) } else {
  field(name, side, side, body: if on { pdf.artifact(check(side)) })
}

#let harm-table(tracks, tick-box: tick-box) = {
  let labelled((label, on, name)) = stack(dir: ltr, spacing: 3pt, tick-box(on, name), box(height: side, align(horizon, label)))
  let cells(track) = track.columns.map(boxes => stack(spacing: 3.5pt, ..boxes.map(labelled)))
  let name(track) = text(size: 0.9em, quiet(smallcaps(track.track)))
  let heads = data.harm_lasts.map(head => text(size: 0.9em, quiet(emph(head))))
  set text(size: 9.5pt)
  set par(leading: 0.25em)
  if phone {
    grid(
      columns: (1.1fr, 1.1fr, 1fr), row-gutter: 4pt, column-gutter: 4pt, ..heads.map(head => grid.cell(align: bottom, head)),
      ..tracks.map(track => (grid.cell(colspan: 3, inset: (top: 2pt), name(track)), cells(track))).flatten(),
    )
  } else {
    grid(
      columns: (1.1fr, 1.15fr, 1fr), row-gutter: 4.5pt, column-gutter: 5pt, ..heads.map(head => grid.cell(align: bottom, head)),
      ..tracks.map(cells).flatten(),
    )
  }
}

#let harm(who) = block(breakable: false, above: 11pt, {
  section[Harm]
  if who.harm == () [Mortal: any harm puts them out.] else { harm-table(who.harm) }
})

#let experience(who) = if not who.npc { block(breakable: false, above: 11pt, {
  section(note: [10 for a minor advance, 20 for a major])[Experience]
  let tens = who.experience.chunks(10).map(ten => stack(dir: ltr, spacing: 3.5pt, ..ten.map(one => tick-box(..one))))
  if form == none { stack(dir: ltr, spacing: 8pt, ..tens) } else { stack(spacing: 4pt, ..tens) }
}) }

#let respect(who) = block(breakable: false, above: 11pt, {
  section(note: if form != none [as this sheet was made])[Respect]
  let amount(sign, value, lasting) = box(width: 100%, height: if form == none { 36pt } else { auto }, inset: if form == none { 5pt } else { 0pt }, radius: 4pt, stroke: if form == none { 0.5pt + amber }, stack(
    spacing: 5pt, text(size: 14pt)[#sign #if who.blank [] else if value == "" and form != none [0] else { value }], aside(lasting),
  ))
  grid(columns: (1fr, 1fr), gutter: 7pt, amount("◆", who.real, [real: it lasts]), amount("◇", who.ephemeral, [ephemeral: it fades]))
  if form != none {
    let height = if phone { 24pt } else { 18pt }
    block(below: 5pt, aside(emph[Running totals since then. Add to them, and never clear them.]))
    grid(
      columns: (auto, 1fr, auto, 1fr), gutter: 5pt, align: horizon,
      [Gained], field(form.gained, 100%, height), [Spent], field(form.spent, 100%, height),
      [Why], grid.cell(colspan: 3, field(form.reason, 100%, if phone { 44pt } else { height })),
    )
  }
})

#let new-notes = if form != none { block(breakable: false, above: 11pt, {
  section(note: [added to your notes, which the table may see])[New notes]
  field(form.note, 100%, if phone { 190pt } else { 80pt })
  block(above: 2pt, width: 100%, align(right, link("field:" + form.stamp, box(width: 180pt, height: 10pt))))
}) }
