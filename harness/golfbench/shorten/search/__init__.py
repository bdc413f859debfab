"""Run edited sources on cases, and keep the shortest that passes the final check.

`Shortener` sets up the parts. `Search` walks from source to source, and tries each candidate on the few
cases of a `CaseOrder`. Now and then `Steering` pauses it, and the `Prover` tries its best on other cases:
first in a quick *look*, and then in the `FinalCheck`, which adds fresh cases and `Probes`. A result that
has passed that is *proven*. `Budget` shares out the time, and `Objective` says which source is better.
"""
