*s,=t=open(0).read()
d=0
w=~t.find('\n')
for _ in t*2:
 p=s.index('o');q=p-[-1,w,1,-w][d%4]
 if ord(s[q])%4<1:s[p]='>v<^'[d%4];s[q]='o';d+=2
 d+=1
print(*s,sep='')