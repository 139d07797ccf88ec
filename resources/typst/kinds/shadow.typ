// A shadow.

#import "thing.typ": brief, sheet
