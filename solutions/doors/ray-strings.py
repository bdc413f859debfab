import re
def f(s):
 w=s.find('\n')+1;*o,=s
 for m in re.finditer('X',s):
  i=m.start()
  for b in 1,w,-1,-w:
   for a in(e:=w//b),-e:
    if m:=re.match(r'X(\\*).*:X(/*).*:X( +)[+|-]',':'.join(s[i::d]for d in(b+e,b-e,a)),16):
     if(n:=len(m[3]))==len(m[1]+m[2]):o[i+[n*v+u for u,v in((a,b),(b,-a),(-a,-b))if s[i::v][1:2]in[*'+-|']][0]]='.'
 return''.join(o)