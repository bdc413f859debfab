def f(s,m,g=1j):
 b={i%7+i//7*1j:c for i,c in zip(b'*+,-./2345679:;<=?@ABCDGHIJKL',s)}
 for c in m:
  k='>v<^ -|+'.find(c);d=1j**k*[g/1j,1][k>3];p,=[p for p in b if'@'==b[p]]
  if k>3:g*=d
  elif b.get(p-g,'')<'A'>'.'==b.get(p+d):b[p]='.';b[p+d]='@'
  else:return'!'
  for p in[*b]*9:
   if p+g==5+11j!='@'<b[p]:b[p]='.'
   if b.get(p+g)=='.'<'@'<b[p]:b[p+g]=b[p];b[p]='.'
 s=''.join(b.values());return s.count('x')//2*s or'!'