def f(s,d=[0]):
 w=s.find('\n')+1;*s,=s
 for _ in s*2:
  p=s.index('o');k=d[0]%4;q=p+[1,w,-1,-w][k];d[0]+=1
  if'!'>s[q]:s[p]='>v<^'[k];s[q]='o';d[0]+=2
 return''.join(s)