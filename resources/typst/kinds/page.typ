// A page of notes.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let sheet(record) = {
  head(record, record.about)
  if record.blank { spare-lines(40) } else {
    block(above: 10pt, prose(record.fields.notes))
    mc-notes(record.fields.mc_notes)
  }
}

#let brief(record) = written(record, record.fields.date)
