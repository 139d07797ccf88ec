"""Campaign to plain data, through Typst, to a PDF or page pictures. No Qt."""
