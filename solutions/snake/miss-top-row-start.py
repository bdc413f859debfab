*s,=t=open(0).read()
d=0
w=~t.find('\n')
p=t.split('\n')[1].find('o')-w
for _ in t*2:
 q=p-[-1,w,1,-w][d%4]
 if'!'>s[q]:s[p]='>v<^'[d%4];s[p:=q]='o';d+=2
 d+=1
print(*s,sep='')