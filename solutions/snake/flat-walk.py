*s,=open(0).read()
d=3
for _ in s*2:
 d+=1;p=s.index('o');q=p+~(d%2*s.index('\n'))*~-(d&2)
 if'!'>s[q]:s[p]='>v<^'[d%4];s[q]='o';d+=2
print(*s,sep='')