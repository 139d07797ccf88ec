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
#let prose(words) = if not words.contains(regex(right-to-left)) { words } else {
  for line in words.split("\n") {
    let turned = line.contains(regex("^\P{L}*" + right-to-left))
    block(width: 100%, spacing: 0.6em, { set text(dir: if turned { rtl } else { ltr }); par(line) })
  }
}

#let mc-notes(words) = if words != "" {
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
