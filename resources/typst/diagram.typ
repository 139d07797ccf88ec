// The family tree or the web of ties, from the same layout as the window's.

#import "style.typ": *
#import "pictures.typ": *

#let diagram(part) = {
  if part.figures == () { return emph[Nobody is here yet.] }
  block(height: 1fr, width: 100%, layout(size => {
    let unit = calc.min(0.8pt, size.width / part.size.first(), size.height / part.size.last())
    let lettering = part.lettering
    let (wide, tall) = part.size.map(side => side * unit)
    let put((left, top, width, height), body) = place(
      dx: left * unit, dy: top * unit, box(width: width * unit, height: height * unit, align(center + horizon, body)),
    )
    // Measuring thousands of names would take long, and at that size nobody could tell.
    let line-of(words, size, room) = if part.figures.len() <= 250 { squeezed(words, size * unit, room * unit) } else {
      text(size: size * unit * 0.8, shortened(words, 18))
    }
    align(center + horizon, box(width: wide, height: tall, align(left + top, {
      place(pdf.artifact(image(bytes(part.lines), format: "svg", width: wide, height: tall)))
      for figure in part.figures {
        let (left, top, width, height) = figure.words_box
        put(figure.card_box, if figure.card == none {
          pdf.artifact(rect(width: 100%, height: 100%, radius: 6 * unit, stroke: unit + faint))
        } else { picture(figure.card, figure.card_box.at(2) * unit) })
        put((left, top, width, 22 * lettering), line-of(figure.name, 19 * lettering, width))
        put((left, top + 21 * lettering, width, height - 21 * lettering), quiet(line-of(figure.caption, 15 * lettering, width)))
      }
      for (label, (x, y)) in part.labels {
        let words = text(size: 15 * lettering * unit, fill: amber, { set par(leading: 0.35em); label })
        put((x - 90, y - 50, 180, 100), box(fill: white, inset: 3 * unit, words))
      }
    })))
  }))
}
