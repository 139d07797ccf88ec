// The marks and headings that all pages share.

#let data = json(bytes(sys.inputs.data))
#let phone = data.paper == "phone"
// On a sheet that is filled in on a screen, only the form's own boxes may look like boxes.
#let form = data.form
#let amber = if data.ink_saving { black } else { rgb("#8a5300") }
#let faint = luma(85)
#let rule-line = 0.4pt + luma(170)

// Lets a word of `limit` letters or more break anywhere. Scripts without spaces break by themselves.
#let breaking(limit, body) = {
  show regex("[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{" + str(limit) + ",}"): it => {
    it.text.clusters().chunks(3).map(array.join).join(h(0.01pt))
  }
  body
}

#let shortened(words, limit) = {
  let letters = words.replace("\n", " ").clusters()
  if letters.len() > limit { letters.slice(0, limit).join() + "…" } else { letters.sum(default: "") }
}

#let tick(on) = box(width: 7.5pt, height: 7.5pt, baseline: 0.6pt, stroke: 0.5pt, fill: if on { black })
#let pip(on) = box(baseline: 0.8pt, circle(radius: 3.7pt, stroke: 0.5pt, fill: if on { black }))
#let check(size) = box(width: size, height: size, curve(
  stroke: (thickness: size * 0.15, cap: "round", join: "round"),
  curve.move((22%, 50%)), curve.line((42%, 74%)), curve.line((79%, 24%)),
))
#let ticked(label, on) = box[#tick(on)#h(3pt)#label]
// For a line of text that is done, or not yet.
#let done(on) = if form == none { tick(on) } else if on { check(8pt) } else { box(width: 8pt, align(center)[•]) }
#let gap(width) = box(width: width, height: 8pt, stroke: (bottom: 0.4pt + faint))
#let small = if phone { 9.5pt } else { 8.5pt }
#let aside(body) = text(size: small, body)
#let quiet(body) = text(fill: faint, body)

#let section(name, note: none) = block(
  above: 11pt, below: 6pt, width: 100%, sticky: true, inset: (bottom: 3.5pt), stroke: (bottom: 0.5pt + amber),
  {
  text(size: 12.5pt, fill: amber, tracking: 0.5pt, smallcaps(name))
  if note != none { if phone { linebreak() } else { h(8pt); h(1fr) }; aside(note) }
})

#let margin = if phone { (x: 12pt, top: if data.mc { 24pt } else { 14pt }, bottom: 24pt) } else { (x: 42pt, top: 40pt, bottom: 48pt) }

// It stays on one page, unless it is so long that moving it would leave much of a page empty.
// Measuring lays it out twice, which a record with little in it is spared.
#let whole(record, body, above: 10pt) = {
  let kept = block.with(above: above, width: 100%, body)
  if not phone and json.encode(record, pretty: false).len() < 2500 { return kept(breakable: false) }
  context kept(breakable: measure(body, width: page.width - 2 * margin.x).height > page.height * if phone { 0.7 } else { 0.45 })
}

#let pencil-lines(count) = for _ in range(count) {
  block(width: 100%, height: 17pt, spacing: 0pt, stroke: (bottom: rule-line))
}

// As many as fit in what is left of the page, up to `most`.
#let spare-lines(most) = if not phone and form == none { block(height: 1fr, width: 100%, spacing: 0pt, layout(size => {
  pencil-lines(calc.min(most, calc.floor(size.height / 17pt)))
})) }

#let right-to-left = "[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}]"

#let styled(pieces) = for (words, styles) in pieces {
  let body = words.split("\n").map(text).join(linebreak())
  if "code" in styles { body = text(font: "DejaVu Sans Mono", size: 0.85em, words.replace(regex("(?m)^ +"), it => "\u{a0}" * it.text.len())) }
  if "bold" in styles { body = text(weight: "bold", body) }
  if "italic" in styles { body = text(style: "italic", body) }
  if "mention" in styles { body = text(fill: amber, body) }
  if "address" in styles { body = text(size: 0.85em, fill: faint, body) }
  if "struck" in styles { body = strike(body) }
  if "marked" in styles { body = if data.ink_saving { underline(body) } else { highlight(fill: rgb("#f8e3a3"), body) } }
  if "secret" in styles { body = highlight(fill: luma(222), extent: 1pt, body) }
  body
}

#let note-table(part) = {
  set par(justify: false)
  set text(size: if part.aligns.len() > 5 { 0.8em } else { 0.92em })
  let cells = part.rows.map(row => row.map(styled))
  let sides = (left: start, center: center, right: end)
  // In letters. A column first gets room for its longest word, and the rest goes to those with most to wrap.
  let room = if phone { 38 } else { 78 }
  let (words, wants) = part.needs.fold((0, 0), (all, one) => (all.first() + one.first() + 2, all.last() + one.last()))
  let shares = part.needs.map(((word, want)) => word + 2 + calc.max(room / 3, room - words) * want / wants)
  // A word that is wider than its column breaks anywhere.
  let fitted(cell, n) = if shares == () { cell } else {
    breaking(calc.max(3, calc.floor(room * shares.at(n) / shares.sum())), cell)
  }
  table(
    columns: if shares == () { part.aligns.len() } else { shares.map(share => share * 1fr) },
    align: part.aligns.map(side => sides.at(side)), inset: (x: 4pt, y: 0.4em),
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + faint } else { rule-line }),
    // A head that is repeated must fit on a page.
    table.header(repeat: part.rows.first().flatten().join(default: "").len() < 600, ..cells.first().enumerate().map(((n, cell)) => fitted(strong([#cell]), n))),
    ..cells.slice(1).map(row => row.enumerate().map(((n, cell)) => fitted([#cell], n))).flatten(),
  )
}

// Each paragraph runs the way that its first letter does.
#let prose(parts, initial: none) = for part in parts {
  let words = initial + styled(part.pieces)
  let turned = part.pieces.map(piece => piece.first()).sum(default: "").contains(regex("^\P{L}*" + right-to-left))
  let side = if turned { "right" } else { "left" }
  let body = if part.kind == "table" { note-table(part) } else if part.kind == "rule" { line(length: 100%, stroke: rule-line) } else {
    set text(weight: "bold", size: (1.35em, 1.2em, 1.1em).at(part.level - 1, default: 1em)) if part.kind == "heading"
    set text(weight: "bold", fill: amber) if part.kind == "title"
    set par(justify: false) if part.kind != "paragraph"
    let sign = if part.sign in ("☐", "☑") { done(part.sign == "☑") } else { part.sign }
    par(if part.sign.clusters().len() > 4 { sign + " " } else if part.sign != "" { box(width: 0pt, move(dx: if turned { 1.4em } else { -1.4em }, box(width: 1.15em, align(end, box(width: auto, sign))))) } + words + "")
  }
  let depth = part.indent
  for bar in part.bars.rev() {
    body = block(width: 100%, inset: ((side): (depth - bar) * 1.4em - 0.4em), outset: (top: if part.opens { 0.2em } else { 0.8em }, bottom: 0.2em), stroke: ((side): 1.5pt + luma(170)), body)
    depth = bar
  }
  let is-title = part.kind in ("heading", "title")
  block(width: 100%, above: if part.close { 0.6em } else if part.kind == "heading" { 1.2em } else { 0.9em }, below: 0.6em, sticky: is-title, inset: ((side): depth * 1.4em), {
    set text(dir: if turned { rtl } else { ltr })
    body
  })
}

#let mc-notes(words) = if words != () {
  block(width: 100%, inset: (left: 7pt, y: 2pt), stroke: (left: 1.5pt + amber))[*For the MC.* #prose(words)]
}

#let ruled(columns, headers, rows, ..options) = breaking(17, table(
  columns: columns, inset: (x: 3pt, y: 0.42em), stroke: (x, y) => (bottom: rule-line), ..options,
  ..if headers != () { (table.header(..headers.map(header => text(size: 0.9em, quiet(header)))),) },
  ..rows.flatten().map(cell => table.cell(breakable: type(cell) == str and cell.len() > 300, cell)),
))

// A phone has no room for columns, so there each row is a paragraph.
#let listing(columns, headers, rows, empty: none) = if rows.len() == 0 { emph(empty) } else if phone {
  for row in rows {
    let rest = headers.zip(row).slice(1).filter(((_, cell)) => cell != "")
    block(width: 100%, spacing: 5pt, inset: (bottom: 5pt), stroke: (bottom: rule-line), breaking(15, {
      strong(row.first())
      for (header, cell) in rest [ · #if header != "" { quiet(lower(header)) } #cell]
    }))
  }
} else { text(size: 9.5pt, ruled(columns, headers, rows)) }

#let eyes-only = text(size: 8.5pt, tracking: 1pt, fill: amber, strong[FOR THE MC'S EYES ONLY])
