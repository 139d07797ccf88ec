// The map of Shadow, from the same layout as the window's.

#import "style.typ": *
#import "pictures.typ": *

#let shadow-map(part) = {
  block(aside[
    A shadow marked ◆ has something of the Real.
    Solid lines are ways; dashed ones are a Circle's way to its center.
    #if part.trails != () [Heavy lines are threats. #part.trails.join[. ].]
  ])
  block(height: 1fr, width: 100%, layout(size => {
    let unit = calc.min(size.width / part.size.first(), size.height / part.size.last())
    let (wide, tall) = part.size.map(side => side * unit)
    let put((left, top, width, height), body, from: (0, 0)) = place(
      dx: (left + from.first()) * unit, dy: (top + from.last()) * unit,
      box(width: width * unit, height: height * unit, align(center + horizon, body)),
    )
    let ink(colour) = if data.ink_saving { black } else if colour == "" { faint } else { rgb(colour) }
    // Measuring thousands of names would take long, and at that size nobody could tell.
    let line-of(words, size, room) = if part.spots.len() <= 250 { squeezed(words, size * unit, room * unit) } else {
      text(size: size * unit * 0.8, shortened(words, 18))
    }
    align(center + horizon, box(width: wide, height: tall, radius: 5pt, clip: true, stroke: rule-line, align(left + top, {
      for (label, label-box, outline, near-order) in part.zones {
        if outline != none {
          let look = if data.ink_saving { (stroke: (thickness: 0.3pt, dash: "dotted")) } else {
            (fill: rgb(if near-order { "#c98a1c20" } else { "#5f3f961c" }))
          }
          put(outline, pdf.artifact(ellipse(width: 100%, height: 100%, ..look)))
        }
        put(label-box, text(size: 13 * unit, quiet(smallcaps(label))))
      }
      for (colour, points) in part.realms {
        let (first, ..rest) = points.map(((x, y)) => (x * unit, (y + 12) * unit))
        let band = (paint: ink(colour).transparentize(if data.ink_saving { 96% } else { 88% }), thickness: 164 * unit, cap: "round", join: "round")
        place(pdf.artifact(curve(stroke: band, curve.move(first), ..rest.map(curve.line))))
      }
      place(pdf.artifact(image(bytes(part.ways), format: "svg", width: wide, height: tall)))
      for spot in part.spots {
        let r = if spot.picture == none { spot.radius * 0.55 } else { spot.radius }
        let ring = (paint: ink(spot.colour), thickness: 2.5 * unit, dash: if spot.hidden { "dotted" })
        put((-r, -r, 2 * r, 2 * r), from: spot.at, if spot.picture == none {
          circle(radius: r * unit, stroke: ring, fill: white)
        } else { picture(spot.picture, 2 * r * unit, radius: 50%, stroke: ring) })
        if spot.real {
          let corners = ((9, 0), (18, 11), (9, 22), (0, 11)).map(((x, y)) => (x * unit, y * unit))
          put((-0.72 * r - 9, -0.72 * r - 11, 18, 22), from: spot.at, pdf.artifact(polygon(fill: amber, stroke: 2 * unit + white, ..corners)))
        }
        if spot.card != none { put((r - 17, r - 34, 24, 34), from: spot.at, picture(spot.card, 24 * unit)) }
        let (left, top, width, height) = part.name_box
        put((left, top, width, 22), from: spot.at, line-of(spot.name, 19, width))
        put((left, top + 22, width, height - 22), from: spot.at, quiet(line-of(spot.caption, 15, width)))
        if spot.realm != "" {
          put(part.realm_box, from: spot.at, text(fill: ink(spot.colour), line-of(spot.realm, 15, part.realm_box.at(2))))
        }
      }
      for (card, box) in part.threats { if card != none { put(box, picture(card, 24 * unit)) } }
    })))
  }))
}
