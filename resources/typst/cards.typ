// Trump cards, of a tarot card's size, four to a page.

#import "style.typ": *
#import "pictures.typ": picture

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

// The picture is the card as it is on screen. Its numbers stand under it.
#let card(card) = {
  let dark = if data.ink_saving { white } else { rgb(card.colour).darken(55%) }
  let (pale, metal) = if data.ink_saving { (black, black) } else { (rgb("#f8f1e0"), rgb(card.metal)) }
  let number((word, value)) = stack(spacing: 2.5pt, text(size: 11pt, fill: metal, value), text(size: 7pt, word))
  let face = 150pt
  let named = card.picture != none and card.picture.name != none
  set par(leading: 0.3em)
  set text(fill: pale)
  box(width: width, height: height, inset: 3pt, block(
    width: 100%, height: 100%, radius: 10pt, clip: true, fill: dark, stroke: if data.ink_saving { 0.6pt }, inset: (x: edge - 3pt, top: 7pt),
    stack(
      block(width: 100%, height: face * 1.4, {
        align(center, picture(card.picture, face))
        if not named {
          place(if card.picture == none { horizon } else { bottom }, block(
            width: 100%, fill: dark.transparentize(12%),
            fitted(card.name, (16pt, 13pt, 11pt, 9pt), 28pt, look: text.with(fill: metal)),
          ))
        }
      }),
      v(3pt),
      fitted(card.about, (9pt, 7.5pt), 17pt, look: emph),
      if card.numbers != () {
        block(inset: (x: 3pt, y: 4pt), stroke: (y: 0.4pt + metal), grid(columns: (1fr,) * 4, row-gutter: 5pt, align: center, ..card.numbers.map(number)))
      },
      fitted(card.foot, (8.5pt, 7.5pt, 7pt), if card.numbers == () { 60pt } else { 32pt }),
      fitted(card.kind, (7pt,), 9pt, look: text.with(fill: metal)),
    ),
  ))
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
