import re
def f(g):
 for t in range(8):
  w=len(g[0])+1;s='\n'.join(map(''.join,g));W='[+|-]';p,q=['/',r'\\'][::(t&2)-1]
  for m in re.finditer(f'(?s)X(?=( +){W})(?=((.{{{w}}}{p})*))(?=((.{{{w-2}}}{q})*))',s):
   i=m.start();n=len(m[1]);a=1;b=w
   if n==len(m[2])/-~w+len(m[4])/~-w:
    while not re.match('X'+W,s[i::b]):a,b=b,-a
    i+=n*b+a;g[i//w][i%w]='.'
  g=t%2*g[::-1]or[*map(list,zip(*g))]
 return g