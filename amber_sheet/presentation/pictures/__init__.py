"""The pictures, colours and layouts that the window and the PDF share."""
