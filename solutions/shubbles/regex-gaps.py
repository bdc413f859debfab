from re import*
s=sub('(.{6})(.{6})(.{5})(.{6})',r'\1  \2 \3 \4  ',input());g=1
for c in input():
 k='>v<^ -|+'.find(c);t=s;A='@'
 if k>3:k=g=g+k&3;A='ox'*20
 for a in A:r=1-(k&2);s=sub(a+f'({k%2*6*"."})[.]',r'.\1'+a,sub('[ox](?=.$)'*(g==1)or'!','.',s)[::r])[::r]
 if'A'>A:s*=s!=t!=None==search('[ox]'+g%2*6*'.'+'@',t[::1-(g&2)])
print(s.count('x')//2*s.replace(' ','')or'!')