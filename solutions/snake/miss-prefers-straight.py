def f(s,d=0):
 p=s.find('o');w=s.find('\n')+1
 for d in d,d-1,d+1:
  if'!'>s[q:=p+[1,w,-1,-w][d%4]]:*s,=s;s[p]='>v<^'[d%4];s[q]='o';return f(''.join(s),d)
 return s