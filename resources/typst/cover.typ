// The cover of the book.

#import "frame.typ": *
#import "pictures.typ": *

#let cover(cover) = page(..paper, margin: 0pt, layout(size => {
  let (pale, night) = (rgb("#fff6df"), rgb("#140d08"))
  let shade(opacity) = night.transparentize(100% - opacity)
  // In bands, since some viewers draw a gradient's transparency as solid.
  let shading(height, edge) = for n in range(24) {
    place(edge, pdf.artifact(rect(width: 100%, height: height * (1 - n / 54), fill: shade(3.4%))))
  }
  set text(fill: pale)
  set par(leading: 0.35em)
  box(width: size.width, height: size.height, {
    place(picture(cover.picture, size.width, radius: 0pt))
    shading(size.height * 0.34, top)
    shading(size.height * 0.2, bottom)
    let title = shortened(data.title, 70)
    place(top + center, dy: size.height * 0.05, box(width: 84%, height: size.height * 0.15, align(horizon, breaking(
      14, text(size: size.width / if title.clusters().len() > 24 { 19 } else { 11.5 }, title),
    ))))
    let count = calc.max(4, cover.cards.len())
    place(bottom + center, dy: -size.height * 0.125, in-a-row(cover.cards, size.width * 0.8 / count, size.width * 0.016))
    place(bottom + center, dy: -size.height * 0.045, text(size: calc.max(10pt, size.width / 38), {
      [A chronicle of Amber]
      if cover.sessions != "" [ \ #cover.sessions]
      if data.mc [ \ #text(size: 0.7em, tracking: 1pt)[FOR THE MC'S EYES ONLY]]
    }))
  })
}))
