// An object.

#import "thing.typ": brief, sheet
