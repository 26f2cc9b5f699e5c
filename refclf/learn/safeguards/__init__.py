"""What awkward numbers and large tables add to the textbook fits.

A safeguard changes coordinates, calls the textbook's formulas, maps the answer back
and certifies it. It never changes the problem, and a first reading can skip them all.

    basis                find the independent columns, and keep the sparse ones sparse
    conditioning         centre and decorrelate the columns
    objectives           the objective for two classes, or for more
    regression           penalised logistic and softmax regression, and Firth's
    ridge_path           pose a penalised problem once, for many penalties
    quick_newton         reach the optimum of a large problem with few Hessians
    head_start           start it from the answer to a smaller one
    curvature            products with the Hessian, and preconditioners for them
    narrowing            a wide table, posed with a column for each row
    lasso_fit            the lasso and the elastic net
    lasso_working_set    move only the coefficients that may not be 0
    lasso_hessian        the Hessian among those
    lasso_step           finish exactly where coordinate descent would crawl
    maximum_likelihood   the unpenalised fit, or the reason that there is none
    examination          run Newton's method, and prove what its steps suggest
    finite_fit           finish a fit that is known to exist
    separation           prove that the classes are separated, or that they are not
    one_sided            prove it from one column
    separating_program   prove it by linear programming
    blame                name the columns that cause it
    infinite_terms       tell the coefficients that it makes infinite from the rest
    finite_values        give those a value with which to predict
    standard_errors      give them only where rounding has not spoilt them
    clustered_errors     sandwich errors, unless one cluster alone informs a term
    estimable            tell the effects that the data determines from the rest
    refitting            fit one table under many hypotheses, with few Hessians
    hypotheses           pose those of profiles and tests on the whitened columns
    margins              the LP and the SVM
    patterns             find an RBF kernel once for columns in which rows repeat
    large_svm            the linear SVM for many columns, with no matrix to factor
    rounding             certify a hyperplane in the units in which it is used
    sparse_perceptron    skip the zeros of a perceptron's rows
    screening            spare the pocket perceptron from counting every mistake
"""
