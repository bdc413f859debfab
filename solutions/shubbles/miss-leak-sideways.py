*s,=input();g=7;e=1
for i in b''+b'#'*15:s[i:i]='',
for c in input():
 d=7**'<^>v -|+'.find(c)%50;p=s.index('@')
 if c in'+-|':g=g*d%50
 elif s[p-g]<'A'>'.'==s[p-d]:s[p]='.';s[p-d]='@'
 else:e=0
 for i in [*range(50)]*9:
  if s[i]=='.'<'@'<s[i-g]:s[i]=s[i-g];s[i-g]='.'
  if '@'<s[33]:s[33]='.'
print(*s.count('x')//2*e*s or'!',sep='')