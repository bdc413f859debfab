*s,=t=open(0).read()
d=0
w=~t.find('\n')
for _ in t*2:
 p=s.index('o');q=p-[-1,w,1,-w][d%4]
 if'!'>s[q]:s[p]='>v<^'[d%4];s[q]='o'
 else:d+=1
print(*s,sep='')