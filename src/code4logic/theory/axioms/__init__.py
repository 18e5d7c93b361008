"""What goes without saying, as premises that a proof shows like any other."""
