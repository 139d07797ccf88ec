// The map, the family tree or the web of ties, from the same marks as the window paints.

#import "style.typ": *
#import "pictures.typ": *

#let drawing(part) = {
  if part.key != "" { block(aside(part.key)) }
  block(height: 1fr, width: 100%, layout(size => {
    let unit = calc.min(0.8pt, size.width / part.size.first(), size.height / part.size.last())
    let (wide, tall) = part.size.map(side => side * unit)
    let drawn(mark, width, height) = if "shapes" in mark {
      pdf.artifact(image(mark.shapes, width: width, height: height))
    } else if "text" in mark {
      set text(fill: if data.ink_saving { black } else { rgb(mark.shade) }, size: mark.size * unit)
      set par(leading: 0.35em)
      if mark.is_backed { box(fill: white, outset: 4 * unit, mark.text) } else { squeezed(mark.text, mark.size * unit, width) }
    } else if mark.picture == none {
      pdf.artifact(rect(width: width, height: height, radius: mark.corner * unit, stroke: unit + faint, fill: white))
    } else { picture(mark.picture, width, radius: mark.corner * unit) }
    place(center + horizon, box(width: wide, height: tall, clip: true, align(left + top, for mark in part.marks {
      let (left, top, width, height) = mark.box.map(side => side * unit)
      place(dx: left, dy: top, box(width: width, height: height, align(center + horizon, drawn(mark, width, height))))
    })))
  }))
}
