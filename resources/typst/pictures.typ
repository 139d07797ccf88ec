// Cards and landscapes, which the program paints, and a user's own picture in their place.

#import "style.typ": *

#let cropped(own, width, height, alt) = {
  let wide = calc.max(width, height * own.aspect)
  let tall = wide / own.aspect
  place(
    top + left, dx: (width - wide) * own.left / 100, dy: (height - tall) * own.top / 100,
    box(width: wide, height: tall, image(own.file, width: 100%, height: 100%, alt: alt)),
  )
}

// On one line: in smaller letters where that is enough, and otherwise cut short.
#let squeezed(words, size, width) = context {
  let tries = (1, 0.88, 0.76, 0.68).map(share => (share, 60)) + (30, 24, 20, 18, 16, 14, 12, 8, 4).map(limit => (0.68, limit))
  let set-at((share, limit)) = text(size: calc.max(calc.min(size, 7pt), size * share), shortened(words, limit))
  let found = tries.find(attempt => measure(set-at(attempt)).width <= width)
  box(set-at(if found == none { tries.last() } else { found }))
}

// A card is 150 wide, and its name's plate is 102 by 22, at 24 across and 173 down.
#let picture(art, width, radius: auto, stroke: none) = if art != none {
  let (height, unit) = (width / art.aspect, width / 150)
  let radius = if radius != auto { radius } else if art.aspect < 1 { 10 * unit } else { 3pt }
  box(width: width, height: height, radius: radius, stroke: stroke, clip: true, {
    if art.own != none { cropped(art.own, width, height, art.alt) }
    if art.painted != none {
      let painted = image(art.painted, width: width, height: height, fit: "stretch", alt: art.alt)
      place(top + left, if art.own == none { painted } else { pdf.artifact(painted) })
    }
    if art.name != none and 15 * unit >= 7pt {
      place(top + left, dx: 24 * unit, dy: 173 * unit, pdf.artifact(box(
        width: 102 * unit, height: 22 * unit,
        align(center + horizon, text(fill: rgb(art.ink), squeezed(art.name, 15 * unit, 102 * unit))),
      )))
    }
  })
}

#let across(art) = if art != none { block(above: 0pt, below: 9pt, sticky: true, layout(size => picture(art, size.width))) }

#let in-a-row(arts, width, gap) = stack(dir: ltr, spacing: gap, ..arts.filter(art => art != none).map(art => picture(art, width)))
