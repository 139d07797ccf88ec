// The map, the family tree or the web of ties, from the same marks as the window paints.

#import "style.typ": *
#import "pictures.typ": *

// `least` is the size under which no words are set.
#let drawn(part, width, height, largest: 0.8pt, least: 0pt) = {
  let unit = calc.min(largest, width / part.size.first(), height / part.size.last())
  let (wide, tall) = part.size.map(side => side * unit)
  let one(mark, width, height) = if "shapes" in mark {
    pdf.artifact(image(mark.shapes, width: width, height: height))
  } else if "text" in mark {
    let size = calc.max(least, mark.size * unit)
    set text(fill: if data.ink_saving { black } else { rgb(mark.shade) }, size: size)
    set par(leading: 0.35em)
    if mark.is_backed { box(fill: white, outset: 4 * unit, width: auto, mark.text.replace(" ", "\u{a0}")) } else { squeezed(mark.text, size, width) }
  } else if mark.picture == none {
    pdf.artifact(rect(width: width, height: height, radius: mark.corner * unit, stroke: unit + faint, fill: white))
  } else { picture(mark.picture, width, radius: mark.corner * unit) }
  align(center, box(width: wide, height: tall, clip: true, align(left + top, for mark in part.marks {
    let (left, top, width, height) = mark.box.map(side => side * unit)
    place(dx: left, dy: top, box(width: width, height: height, align(center + horizon, one(mark, width, height))))
  })))
}

#let drawing(part) = {
  if part.key != "" { block(sticky: true, aside(part.key)) }
  if part.turned { block(height: 1fr, width: 100%, layout(size => drawn(part, size.width, size.height))) } else {
    layout(size => drawn(part, size.width, size.height - 90pt, largest: 0.6pt))
  }
}

#let tree(part) = {
  if part.items == () { emph[Nobody is here yet.] }
  for branch in part.items {
    block(breakable: false, width: 100%, {
      if branch.title != "" { section(branch.title) }
      layout(size => drawn(branch, size.width, 600pt, largest: if part.items.len() > 1 { 0.45pt } else { 0.55pt }, least: 7pt))
    })
  }
}
