// What is around the text on every page.

#import "style.typ": *

#let paper = if phone { (width: 90mm, height: 180mm) } else { (paper: (a4: "a4", letter: "us-letter").at(data.paper)) }
#let page-number = context counter(page).display("1 of 1", both: true)
#let foot(body) = text(font: "Libertinus Serif", size: 7.5pt, fill: faint, body)
#let placing = (..paper, margin: margin, header-ascent: if phone { 7pt } else { 9pt }, footer-descent: if phone { 9pt } else { 12pt })

// A blank sheet is good for any session. Where volumes are joined, the numbers are added afterwards.
#let frame(name, blank: false) = (
  ..placing,
  background: if not (data.ink_saving or phone) { pdf.artifact(rect(width: 100% - 44pt, height: 100% - 40pt, stroke: 0.5pt + amber)) },
  header: if data.mc { align(center, eyes-only) },
  footer: foot({
    let campaign = if data.campaign != "" and not phone { box(shortened(data.campaign, 26)) }
    (campaign, if not blank { data.clock }).filter(words => words != none).join[ · ]
    h(1fr)
    if name != "" [#box(shortened(name, if phone { 14 } else { 30 })) · ]
    if data.at("numbered", default: true) { page-number } else { box(width: 50pt) }
  }),
)
