# Run an R entry with standard input as its console, so that `scan()` reads the input and not the entry.
# This is R's profile, which is read before the usual packages are attached.
invisible(.OptRequireMethods())
invisible(.First.sys())
source(Sys.getenv("GOLF_SOURCE"), print.eval = TRUE)
quit("no")
