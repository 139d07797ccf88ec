// The frame of every page, and the order of the parts.

#import "style.typ": *
#import "sheets.typ"
#import "pages.typ"

#set document(title: data.title, date: none)
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", ligatures: false, overhang: false)
#set par(leading: 0.5em, spacing: 8.5pt)
#show heading.where(level: 1): it => block(above: 0pt, below: 7pt, breaking(16, text(size: 27pt, weight: "regular", smallcaps(it.body))))
#show heading.where(level: 2): it => text(size: 13.5pt, weight: "regular", it.body)
#show: breaking.with(30)

#if data.attachment != none {
  pdf.attach(data.attachment, relationship: "source", mime-type: "application/json", description: "Opens in Amber Sheet")
}

#let frame(name) = (
  paper: data.paper,
  margin: (x: 48pt, top: 48pt, bottom: 54pt),
  background: if not data.ink_saving { pdf.artifact(rect(width: 100% - 50pt, height: 100% - 48pt, stroke: 0.5pt + amber)) },
  header: if data.mc { align(center, text(size: 8.5pt, tracking: 1pt, fill: amber, strong[FOR THE MC'S EYES ONLY])) },
  header-ascent: 9pt,
  footer: context text(size: 7.5pt, fill: faint)[
    #if data.campaign != "" [#box(shortened(data.campaign, 26)) ·] #data.clock
    #h(1fr) #box(shortened(name, 30)) · #counter(page).display("1 of 1", both: true)
  ],
  footer-descent: 12pt,
)

#if data.book {
  set page(..frame("Contents"))
  v(30pt)
  heading(level: 1, outlined: false, bookmarked: true, data.title)
  emph(upper(data.clock.first()) + data.clock.slice(1))
  section[Contents]
  show outline.entry.where(level: 1): set block(above: 8pt)
  outline(title: none, indent: 12pt)
}

#for part in data.parts {
  set page(..frame(part.name))
  let sheet = (character: sheets.character, object: sheets.thing, shadow: sheets.thing, location: sheets.thing, place: sheets.realm, scheme: sheets.scheme, faction: sheets.faction, page: sheets.note-page)
  let other = (summary: pages.summary, map: pages.shadow-map, ledger: pages.ledger, log: pages.log, reference: pages.reference)
  if part.kind in sheet { sheet.at(part.kind)(part) } else {
    heading(level: 1, part.name)
    other.at(part.kind)(part)
  }
}
