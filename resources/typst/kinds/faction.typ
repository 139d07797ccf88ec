// A faction.

#import "../style.typ": *
#import "../holdings.typ": *
#import "../sheets.typ": *

#let sheet(faction) = {
  head(faction, [Faction])
  if faction.blank { block(above: 12pt)[Ambition #gap(1fr)] }
  if faction.fields.ambition != "" { block(above: 8pt)[*Ambition.* #faction.fields.ambition] }
  all-ties(faction)
  closing(faction, 24)
}

#let brief(faction) = written(faction, faction.about, body: if faction.fields.ambition != "" { block[*Ambition.* #faction.fields.ambition] })
