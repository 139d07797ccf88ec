// The parts of a sheet that gives a record a page to itself.

#import "style.typ": *
#import "holdings.typ": facts, flags, lists, own-notes
#import "pictures.typ": across, picture

// A sheet with no picture has room to draw one.
#let portrait(record) = {
  let width = if phone { 42pt } else { 72pt }
  if record.picture != none { picture(record.picture, width) } else {
    box(width: width, height: width * 1.4, radius: 4pt, stroke: 0.5pt + amber, align(center + horizon, quiet(emph[portrait])))
  }
}

#let title(record, under) = if record.blank {
  heading(level: 1, text(size: 11pt, record.name))
  v(14pt)
  gap(70%)
} else {
  heading(level: 1, if record.name.clusters().len() > 40 { text(size: 15pt, record.name) } else { record.name })
  emph[#under#flags(record)]
}

// A sheet that is full is not given a second page just for empty lines.
#let closing(record, lines) = if record.notes != () or record.mc_notes != () {
  section[Notes]
  own-notes(record)
  spare-lines(lines)
} else if not phone and form == none {
  block(height: 1fr, width: 100%, spacing: 0pt, layout(size => if size.height > 58pt {
    v(11pt)
    section[Notes]
    pencil-lines(calc.min(lines, calc.floor((size.height - 40pt) / 17pt)))
  }))
}

#let all-ties(record) = if "Ties" in record.lists { section[Ties]; record.lists.Ties.map(tie => block(above: 5pt, tie.text)).join() }

#let head(record, under) = if record.picture != none and record.picture.aspect > 1 {
  across(record.picture)
  v(4pt)
  title(record, under)
} else {
  grid(columns: (1fr, auto), column-gutter: 9pt, title(record, under), if record.picture != none { portrait(record) })
}

// A record that has only what its description says. `asked` labels the lines of a blank one.
#let described(record, asked: ()) = {
  head(record, record.subtitle)
  if record.blank { for label in asked { block(above: 12pt)[#label #gap(1fr)] } }
  v(8pt)
  facts(record)
  lists(record)
}
