// The MC's screen: two sides, however large the campaign is.

#import "style.typ": *
#import "boxes.typ": harm-table
#import "pages.typ"

#let cut(row) = row.enumerate().map(((n, cell)) => shortened(cell, if n == 0 { 60 } else { 240 }))

// A section with as many of its rows as fit, which says how many do not.
#let most(head, some, draw, empty) = (width, height) => {
  let first(n) = block(width: width, above: 14pt, {
    head
    if some.all == 0 { emph(empty) } else if n > 0 { draw(some.rows.slice(0, n)) }
    if some.all > n { block(above: 5pt, emph[And #(some.all - n) more.]) }
  })
  let (low, high) = (0, some.rows.len())
  while low < high and not phone {
    let middle = calc.ceil((low + high) / 2)
    if measure(first(middle)).height <= height { low = middle } else { high = middle - 1 }
  }
  first(high)
}

// Each gets an even share of what is left, and leaves what it does not use to the next.
#let column(..sections) = if phone { sections.pos().map(one => one(100%, 0pt)).join() } else {
  block(height: 100%, layout(size => {
    let left = size.height
    for (n, one) in sections.pos().enumerate() {
      let shown = one(size.width, left / (sections.pos().len() - n) - 14pt)
      left -= measure(shown).height + 14pt
      shown
    }
  }))
}

#let side(shares, first, second) = if phone { first + second } else {
  block(height: 1fr, grid(columns: shares, rows: 100%, column-gutter: 18pt, first, second))
}

#let table-of(columns, headers) = rows => if phone { listing(columns, headers, rows.map(cut)) } else { ruled(columns, headers, rows.map(cut)) }
#let briefly(rows) = rows.map(cut).map(((name, about)) => block(spacing: 6pt, breaking(15)[#strong(name) #h(3pt) #about])).join()

#let players(part) = rows => {
  let value((value, highlighted)) = if highlighted { strong(underline(offset: 1.5pt, value)) } else { value }
  let cells = rows.map(who => (strong(shortened(who.name, 30)), ..who.traits.map(value), who.respect, who.experience, shortened(who.state, 130)))
  let headers = ("", ..part.traits, "Respect", "Exp.", "Harm and hold")
  if phone { listing(none, headers, cells) } else {
    ruled((2fr,) + (auto,) * 10 + (3fr,), headers, cells, align: (x, y) => if x in (0, 11) { left } else { center })
  }
}

// A column of tables, with a list of the MC's principles or moves at its foot.
#let with-guidance(title, lines, tables) = {
  let guidance = section(title) + block(text(size: 9pt, lines.map(line => shortened(line, 70)).join[ · ]))
  if phone { tables + guidance } else { grid(rows: (1fr, auto), row-gutter: 8pt, tables, guidance) }
}

#let screen(part) = {
  let few = (part.players, part.realms).map(some => some.all).sum() <= 11 and (part.npcs, part.objects, part.dues, part.threats).map(some => some.all).sum() <= 7
  set text(size: if few { 11pt } else { 9.2pt }) if not phone
  set par(spacing: 6pt)
  // A modifier stays on the line of what it modifies.
  show regex(" [+−×][0-9]"): it => sym.space.nobreak + it.text.slice(1)
  block(below: 8pt, heading(level: 1, text(size: 16pt, part.name)))
  side(
    (3fr, 2fr),
    with-guidance([Your principles], part.principles, column(
      most(section(note: [underlined traits are highlighted])[The table], part.players, players(part), [No players yet.]),
      most(
        section(note: [◆ real #h(6pt) ◇ ephemeral])[Realms], part.realms,
        rows => table-of((4fr, 4fr, 2.6fr, auto, 6fr), ("Place", "Ruler", "Hold", "Yields", "Tributes"))(rows.map(row => row.slice(0, 4) + (row.last(),))),
        [No places yet.],
      ),
    )),
    with-guidance([Your moves], part.moves, column(
      most(section(note: [as session #part.session ends])[Dues], part.dues, rows => briefly(rows.map(((who, amount, why)) => (who + ": " + amount, why))), [Nothing is due.]),
      ..if part.threats.all > 0 { (most(section[Threats], part.threats, briefly, none),) },
      most(section[Objects that act], part.objects, briefly, [None yet.]),
      most(section[The MC's characters], part.npcs, briefly, [None yet.]),
    )),
  )
  pagebreak()
  set text(size: 8.5pt) if not phone
  let rules = part.reference
  let own = (rows: rules.own.slice(0, calc.min(40, rules.own.len())), all: rules.own.len())
  side(
    (1fr, 1fr),
    {
      pages.rolls(rules)
      section(note: [downtime heals as a new session does; with no box free, they are out])[Harm]
      harm-table(part.harm, tick-box: (..) => none)
      pages.respect(rules)
      pages.house-rules(rules)
    },
    if phone { pages.acting(rules) + pages.named(own.rows) } else {
      grid(rows: (auto, 1fr), row-gutter: 14pt, pages.acting(rules), if own.all > 0 {
        column(most(section[The table's own], own, pages.named, none))
      })
    },
  )
}
