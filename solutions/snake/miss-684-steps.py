*s,=t=open(0).read()
d=0
w=~t.find('\n')
for _ in' '*684:
 p=s.index('o')
 for d in d,d+1,d+2:
  if'!'>s[q:=p-[-1,w,1,-w][d%4]]:s[p]='>v<^'[d%4];s[q]='o';d-=1;break
 else:break
print(*s,sep='')