// The marks and headings that all pages share.

#let data = json(bytes(sys.inputs.data))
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
  if letters.len() > limit { letters.slice(0, limit).join() + "…" } else { letters.join() }
}

#let tick(on) = box(width: 7.5pt, height: 7.5pt, baseline: 0.6pt, stroke: 0.5pt, fill: if on { black })
#let pip(on) = box(baseline: 0.8pt, circle(radius: 3.7pt, stroke: 0.5pt, fill: if on { black }))
#let ticked(label, on) = box[#tick(on)#h(3pt)#label]
#let gap(width) = box(width: width, height: 8pt, stroke: (bottom: 0.4pt + faint))
#let aside(body) = text(size: 8.5pt, body)
#let quiet(body) = text(fill: faint, body)

#let section(name, note: none) = block(
  above: 14pt, below: 7pt, width: 100%, sticky: true, inset: (bottom: 3.5pt), stroke: (bottom: 0.5pt + amber),
)[#text(size: 12.5pt, fill: amber, tracking: 0.5pt, smallcaps(name)) #h(1fr) #aside(note)]

#let pencil-lines(count) = for _ in range(count) {
  block(width: 100%, height: 17pt, spacing: 0pt, stroke: (bottom: rule-line))
}

// As many as fit in what is left of the page, up to `most`.
#let spare-lines(most) = block(height: 1fr, width: 100%, spacing: 0pt, layout(size => {
  pencil-lines(calc.min(most, calc.floor(size.height / 17pt)))
}))

#let right-to-left = "[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}]"

// Each paragraph runs the way that its first letter does.
#let prose(lines) = for line in lines {
  let words = for (words, bold, italic, mention) in line.pieces {
    let heavy = bold or line.kind == "heading"
    text(words, weight: if heavy { "bold" } else { "regular" }, style: if italic { "italic" } else { "normal" },
      ..if mention { (fill: amber) })
  }
  let turned = line.pieces.map(piece => piece.first()).sum(default: "").contains(regex("^\P{L}*" + right-to-left))
  let tick = box(width: 7pt, height: 7pt, stroke: 0.5pt, align(center + horizon, if line.ticked { text(size: 11pt, top-edge: "x-height", "×") }))
  let sign = (bullet: "•", number: line.number, tick: tick).at(line.kind, default: none)
  block(width: 100%, spacing: 0.6em, sticky: line.kind == "heading", {
    set text(dir: if turned { rtl } else { ltr })
    set text(size: 1.15em) if line.kind == "heading"
    if sign == none { par(if words == none { " " } else { words }) } else {
      par(hanging-indent: (line.indent / 2 + 1.4) * 1em, h(line.indent * 0.5em) + box(width: 1.4em, sign) + words)
    }
  })
}

#let mc-notes(words) = if words != () {
  block(width: 100%, inset: (left: 7pt, y: 2pt), stroke: (left: 1.5pt + amber))[*For the MC.* #prose(words)]
}

#let listing(columns, headers, rows, empty: none) = if rows.len() == 0 { emph(empty) } else {
  set text(size: 9.5pt)
  breaking(15, table(
    columns: columns, inset: (x: 3pt, y: 4pt), stroke: (x, y) => (bottom: rule-line),
    table.header(..headers.map(header => aside(quiet(header)))),
    ..rows.flatten(),
  ))
}
