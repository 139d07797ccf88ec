// Trump cards, of a tarot card's size, four to a page.

#import "style.typ": *

#let (width, height) = (70mm, 120mm)
#let edge = 9pt

// In smaller letters where that is enough, and otherwise cut short.
#let fitted(words, sizes, room, look: body => body) = context {
  let set-at(size, limit) = text(size: size, look(breaking(12, shortened(words, limit))))
  let tries = sizes.map(size => (size, 300)) + (200, 140, 100, 70, 45, 25, 12).map(limit => (sizes.last(), limit))
  let fits(attempt) = measure(set-at(..attempt), width: width - 2 * edge - 20pt).height <= room
  let found = tries.find(fits)
  block(height: room, width: 100%, inset: (x: 10pt), align(center + horizon, set-at(..if found == none { tries.last() } else { found })))
}

// The shape round the letter tells the kind at a glance.
#let emblems = (
  character: stroke => ellipse(width: 100pt, height: 124pt, stroke: stroke),
  object: stroke => polygon(stroke: stroke, (70pt, 0pt), (140pt, 66pt), (70pt, 132pt), (0pt, 66pt)),
  realm: stroke => polygon.regular(vertices: 8, size: 130pt, stroke: stroke),
)

#let card(card) = {
  let colour = if data.ink_saving { black } else { rgb(card.colour) }
  let (wide, tall) = (width - 2 * edge, 158pt)
  let pale = if data.ink_saving { black } else { rgb("#f6ead0") }
  let face = if card.portrait != none { picture(card.portrait, wide, tall) } else {
    block(width: wide, height: tall, fill: if not data.ink_saving { colour }, inset: 7pt, block(
      width: 100%, height: 100%, radius: 3pt, stroke: 0.6pt + pale,
      align(center + horizon, {
        place(center + horizon, (emblems.at(card.emblem, default: emblems.realm))(0.6pt + pale))
        text(size: 68pt, fill: pale, card.letter)
      }),
    ))
  }
  let number((word, value)) = stack(spacing: 3pt, text(size: 13pt, value), text(size: 7.3pt, word))
  set par(leading: 0.3em)
  box(width: width, height: height, inset: edge, block(width: 100%, height: 100%, radius: 6pt, clip: true, stroke: 1pt + colour, stack(
    face,
    v(4pt),
    fitted(card.name, (19pt, 15pt, 12pt, 10pt), 26pt, look: words => text(fill: colour, smallcaps(words))),
    fitted(card.kind, (8pt,), 11pt, look: quiet),
    fitted(card.about, (9.5pt, 8pt), 20pt, look: emph),
    v(4pt),
    block(inset: (x: 3pt, y: 6pt), stroke: (y: 0.4pt + colour), grid(columns: (1fr,) * 4, row-gutter: 7pt, align: center, ..card.numbers.map(number))),
    fitted(card.foot, (9.5pt, 8.5pt, 7.5pt), 37pt),
  )))
}

#let cut-marks(columns, rows) = {
  let mark(x, y, dx, dy) = place(line(start: (x + dx, y + dy), end: (x + 4 * dx, y + 4 * dy), stroke: 0.4pt))
  for n in range(columns + 1) { mark(n * width, 0pt, 0pt, -5pt); mark(n * width, rows * height, 0pt, 5pt) }
  for n in range(rows + 1) { mark(0pt, n * height, -5pt, 0pt); mark(columns * width, n * height, 5pt, 0pt) }
}

#let deck(part) = {
  let across = if phone { 1 } else { 2 }
  for some in part.items.chunks(across * across) {
    page(margin: 0pt, background: none, footer: none, header: none, align(center + horizon, block(
      width: across * width, height: across * height,
      align(left + top, {
        if not phone { pdf.artifact(cut-marks(across, across)) }
        if data.mc { place(center, dy: -14pt, dx: if not phone { -width / 2 } else { 0pt }, eyes-only) }
        grid(columns: across, ..some.map(card))
      }),
    )))
  }
}
