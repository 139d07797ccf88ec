// In a player's copy: someone else's record, of any kind.

#import "../holdings.typ": written

#let brief(record) = written(record, record.about)
