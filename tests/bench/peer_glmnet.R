# glmnet on a matrix of features and one of targets. Prints the intercept and the coefficients.
#   Rscript peer_glmnet.R FEATURES TARGETS FAMILY ALPHA PENALTY|cv [balance|no-scale]
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)

read_matrix <- function(path) {
  names <- strsplit(readLines(path, 1), "\t")[[1]][-1]
  cells <- scan(path, c(list(NULL), rep(list(0), length(names))),
    sep = "\t", quote = "", skip = 1, quiet = TRUE
  )
  matrix(unlist(cells), ncol = length(names), dimnames = list(NULL, names))
}
x <- read_matrix(arguments[1])
y <- read_matrix(arguments[2])[, 1]
family <- arguments[3]
alpha <- as.numeric(arguments[4])

if (arguments[5] == "cv") {
  # As many penalties as kin-fit's shortest path has, in place of glmnet's usual 100.
  validate <- function(x, y) cv.glmnet(x, y, family = family, alpha = alpha, nlambda = 41)
  set.seed(1)
  invisible(validate(matrix(rnorm(500), 100), rep(0:1, 50))) # loads and compiles its code
  seconds <- system.time(fit <- validate(x, y))[["elapsed"]]
  message("inner seconds: ", seconds)
  weights <- coef(fit, s = "lambda.min")
} else {
  rows <- if ("balance" %in% arguments) ifelse(y == 1, 1 / sum(y), 1 / sum(1 - y))
  fit <- glmnet(x, y,
    family = family, alpha = alpha, weights = rows, standardize = !("no-scale" %in% arguments),
    lambda = as.numeric(arguments[5]) * 2^(6:0), thresh = 1e-20, maxit = 1e7
  )
  weights <- coef(fit)[, 7, drop = FALSE]
}
cat("feature\tweight\n", sprintf("%s\t%.17g\n", rownames(weights), weights[, 1]), sep = "")
