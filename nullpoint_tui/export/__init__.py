"""Documents made from a seat's view: sheets, recaps and the dice view."""
