"""A vocabulary with an entry of every kind."""

from code4logic.formats.vocabulary import parse_vocabulary

KEY = """domain: people
S(x): x is a spy
T(x, y): x trusts y
F(x, y): y follows x
W(x, y): x and y are twins
M(x): x's mother is alive
N(x): x does not smoke
V(x): x has visited Rome
C(x): x has a car
L(x): x lives in Oslo
B(x): x bought a ticket
O(x): x owns x's house
Weighs(x, n: number): x weighs n [kg]
h: Hofthor
q: The queen
R: It is raining
earnings(x): what x earns in a week [GBP]
born(x): the day of x's birth [date]
bags(x): the number of x's free bags [whole]
cabin(x): the cabin that x flies in [basic, economy, business]"""


def vocabulary(text=KEY):
    return parse_vocabulary(enumerate(text.splitlines(), 1))
