s=input()
for g in b' ,#$$(':s=s[g:]+g%7*' '+s[:g]
for c in input():
 d=7**'>v<^ +|-'.find(c);A='@___'
 if d>343:d=g=g*d%50;A='o___x___'*9
 else:s*=s[s.find('@')-g]<'@.'in(s*d)[::d]
 for a in A:s=((s*d)[::d]+'.'*g).replace(a+'.','.'+a)[:50]
print(s.count('x')//2*s.replace(' ','')or'!')