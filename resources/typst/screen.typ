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

// Each gets an even share of what is left, or more if those after it need less.
#let column(..sections) = if phone { sections.pos().map(one => one(100%, 0pt)).join() } else {
  block(height: 100%, layout(size => {
    let left = size.height
    let needs = sections.pos().map(one => measure(one(size.width, size.height)).height + 14pt)
    for (n, one) in sections.pos().enumerate() {
      let even = left / (sections.pos().len() - n)
      let shown = one(size.width, left - needs.slice(n + 1).map(need => calc.min(need, even)).sum(default: 0pt) - 14pt)
      left -= measure(shown).height + 14pt
      shown
    }
  }))
}

#let side(shares, first, second) = if phone { first + second } else {
  block(height: 1fr, grid(columns: shares, rows: 100%, column-gutter: 18pt, first, second))
}

#let table-of(columns, headers) = rows => if phone { listing(columns, headers, rows.map(cut)) } else { ruled(columns, headers, rows.map(cut)) }
#let briefly(rows) = rows.map(cut).map(((name, about)) => block(spacing: 6pt, breaking(17)[#if name != "" [#strong(name) #h(3pt)] #about])).join()

#let prep(rows) = rows.map(((words, ticked)) => block(spacing: 5pt)[#if ticked != none { tick(ticked) } #shortened(words, 300)]).join()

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
  set text(size: 9.2pt) if not phone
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
        table-of((4fr, 3.4fr, 2.8fr, auto, 4fr, 6fr), ("Realm", "Ruler", "Hold", "Yields", "Because", "Tributes")),
        [No realms yet.],
      ),
      most(section[Tonight], part.prep, prep, [Nothing is prepared.]),
    )),
    with-guidance([Your moves], part.moves, column(
      most(section(note: [as session #part.session ends])[Dues], part.dues, rows => briefly(rows.map(((who, amount, why)) => (who + ": " + amount, why))), [Nothing is due.]),
      ..if part.owed.all > 0 { (most(section[Owed and promised], part.owed, briefly, none),) },
      ..if part.threats.all > 0 { (most(section[Threats], part.threats, briefly, none),) },
      most(section[Objects that act], part.objects, briefly, [None yet.]),
      most(section[The MC's characters], part.npcs, briefly, [None yet.]),
    )),
  )
  pagebreak()
  set text(size: 8.2pt) if not phone
  let rules = part.reference
  let own = (rows: rules.own.slice(0, calc.min(40, rules.own.len())), all: rules.own.len())
  side(
    (1fr, 1fr),
    {
      pages.rolls(rules)
      section(note: [downtime heals as a new session does; with no box free, they are out])[Harm]
      harm-table(part.harm, tick-box: (..) => none)
      pages.acting(rules)
      pages.house-rules(rules)
    },
    if phone { pages.respect(rules) + pages.named(own.rows) } else {
      grid(rows: (auto, 1fr), row-gutter: 14pt, pages.respect(rules), if own.all > 0 {
        column(most(section[The table's own], own, pages.named, none))
      })
    },
  )
}
