"""What awkward numbers and large tables add to the textbook fits.

A safeguard changes coordinates, calls the textbook's formulas, maps the answer back
and certifies it. It never changes the problem, and a first reading can skip them all.

    basis                find the independent columns, and keep the sparse ones sparse
    conditioning         centre and decorrelate the columns
    regression           penalised logistic and softmax regression, and Firth's
    head_start           start a large fit from the answer for a sample
    maximum_likelihood   the unpenalised fit, or the reason that there is none
    separation           prove that the classes are separated, or that they are not
    standard_errors      give them only where rounding has not spoilt them
    margins              the LP and the SVM
    rounding             certify a hyperplane in the units in which it is used
    screening            spare the pocket perceptron from counting every mistake
"""
