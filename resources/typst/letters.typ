// Fails under PDF/UA if no font has one of the letters.
#set document(title: "Letters")
#sys.inputs.data
