def f(g):
 e=enumerate;G={x+y*1j:c for y,l in e(g)for x,c in e(l)};r=lambda d,c='+-|',k=1:G.get(p+k*d,'X')in c and-~r(d,c,k+1)
 for p in G:
  for k in range(8*(G[p]=='X')):
   b=1j**k;a=1j/b*(k//4*2-1);n=r(b+1j/b,'\\')+r(b-1j/b,'/')
   if n==r(a,' ')>0<r(a*n+a):
    while r(b)<1:a,b=b,-a
    a+=p+n*b;g[int(a.imag)][int(a.real)]='.'