def f(g):
 for c in'^>v<'*999:g[:]=[max(r.lower(),r.replace(' o','O'+c))for r in map(''.join,zip(*g))][::-1]