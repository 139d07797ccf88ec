// A location.

#import "thing.typ": brief, sheet
