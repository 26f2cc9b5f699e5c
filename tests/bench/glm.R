# Logistic regression with its table of coefficients: Rscript glm.R FILE
table <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE)
print(summary(glm(factor(y) ~ ., binomial, table)))
