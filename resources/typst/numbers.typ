// Page numbers alone, to lay over volumes that have been joined.

#import "frame.typ": *

#for (n, turned) in data.turned.enumerate(start: 1) {
  page(..placing, flipped: turned, footer: foot[#h(1fr) #n of #data.turned.len()])[]
}
