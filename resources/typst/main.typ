// The contents, and the order of the parts.

#import "frame.typ": *
#import "cards.typ": deck
#import "cover.typ": cover
#import "holdings.typ": template-of
#import "drawing.typ": drawing, tree
#import "pages.typ"
#import "screen.typ": screen

#set document(title: data.title, date: none)
#set text(font: "Libertinus Serif", size: if phone { 10.5pt } else { 10pt }, lang: "en", ligatures: false, overhang: false)
#set par(leading: 0.5em, spacing: if phone { 8.5pt } else { 7.3pt })
#set page(..paper)
#show heading.where(level: 1): it => block(above: 0pt, below: 7pt, breaking(
  if phone { 12 } else { 16 }, text(size: if phone { 21pt } else { 27pt }, weight: "regular", smallcaps(it.body)),
))
#show heading.where(level: 2): it => text(size: 13.5pt, weight: "regular", it.body)
#show heading.where(level: 3): it => text(size: 11pt, weight: "bold", it.body)
#show: breaking.with(if phone { 20 } else { 30 })

#if data.at("attachment", default: none) != none {
  pdf.attach(data.attachment, relationship: "source", mime-type: "application/json", description: "Opens in Amber Sheet")
}

#if data.at("cover", default: none) != none { cover(data.cover) }

// Where volumes are joined, the contents is given, and its links are made afterwards.
#let contents = data.at("contents", default: false)
#let table-of-contents = if contents != false {
  heading(level: 1, outlined: false, bookmarked: true, data.title)
  emph(upper(data.clock.first()) + data.clock.slice(1))
  section[Contents]
  show outline.entry.where(level: 1): set block(above: 8pt)
  if contents == true { outline(title: none, indent: 12pt, depth: 2) } else {
    for (level, name, number) in contents {
      block(above: if level == 1 { 8pt } else { 5pt }, below: 0pt, height: 7pt, {
        place(link("page:" + str(number), box(width: 100%, height: 9pt)))
        h((level - 1) * 12pt) + box(shortened(name, if phone { 22 } else { 45 })) + box(width: 1fr, inset: (x: 4pt), line(length: 100%, stroke: (thickness: 0.6pt, dash: "loosely-dotted"))) + str(number)
      })
    }
  }
}

#let with-own-title = (cards: deck, screen: screen)
#let others = (
  summary: pages.summary, drawing: drawing, tree: tree, shared: pages.shared, realms: pages.realms, ties: pages.ties, chronicle: pages.chronicle,
  ledger: pages.ledger, log: pages.log, reference: pages.reference,
)

#let printed(part) = if part.kind in with-own-title { with-own-title.at(part.kind)(part) } else if part.kind not in others {
  (template-of(part).sheet)(part)
} else {
  if part.at("continued", default: false) {
    // It keeps the levels of the headings under it, and is taken out as the volumes are joined.
    place(hide(heading(level: 1, part.name)))
  } else { block(above: 30pt, below: 12pt, sticky: true, heading(level: 1, part.name)) }
  others.at(part.kind)(part)
}

// The parts of a book run on from one another, so that no page is left nearly empty. Any other starts a page.
#let is-turned(part) = part.at("turned", default: part.kind == "screen" and not phone)
#let runs = ()
#for part in data.parts {
  if data.book and runs != () and not (is-turned(part) or is-turned(runs.last().last())) { runs.last().push(part) } else { runs.push((part,)) }
}

#if runs == () and contents != false { page(..frame(""), table-of-contents) }
#for (n, run) in runs.enumerate() {
  let part = run.first()
  set page(..frame(if data.book { "" } else { part.name }, blank: part.at("blank", default: false)), flipped: is-turned(part))
  if n == 0 { table-of-contents }
  run.map(printed).join()
}
