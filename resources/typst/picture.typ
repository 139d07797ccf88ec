// Fails if the picture cannot be decoded.
#image(sys.inputs.data)
