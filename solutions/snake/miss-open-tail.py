*s,=t=open(0).read()
d=0
w=~t.find('\n')
p=t.find('o')
for _ in t*2:
 q=p-[-1,w,1,-w][d%4]
 if s[q]in' o':s[p]=t[p].strip()or'>v<^'[d%4];p=q;d+=2
 d+=1
s[p]='o'
print(*s,sep='')