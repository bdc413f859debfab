*s,=open(0).read()
w=~s.index('\n')
i=len(s)
r=lambda d,c='+-|':[*map(c.count,s[i::d][:8]),0].index(0,1)
for b in[-w,1,w,-1]*2*i:
 i-=b>1;a=w//b
 if'X'==s[i]!=(n:=r(b-a,'\\')*r(b+a,'/'))==r(a:=[a,-a][i<0],' ')>1<r(a*n):
  while r(b)<2:a,b=b,-a
  s[i+n*b-b+a]='.'
print(*s,sep='')