# Profile intervals in R: Rscript confint.R PATH FORMULA
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1], stringsAsFactors = TRUE)
print(confint(glm(as.formula(arguments[2]), binomial, table)))
