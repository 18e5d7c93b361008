"""A theory read as a whole policy, and applied to the few individuals of one case.

`rules` indexes the theory by what each rule concludes. A `world` applies to a case's individuals
just the rules that bear on a question, which leaves the solver no quantifier to deal with.
"""
