% There is someone such that, if they drink, everyone drinks.
fof(drinker, conjecture, ? [X] : (drinks(X) => ! [Y] : drinks(Y))).
