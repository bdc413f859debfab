def f(s,d=0,n=3):
 p=s.find('o');w=s.find('\n')+1;q=p+[1,w,-1,-w][d%4]
 if'!'>s[q]:*s,=s;s[p]='>v<^'[d%4];s[q]='o';return f(''.join(s),d-1)
 return f(s,d+1,n-1)if n else s