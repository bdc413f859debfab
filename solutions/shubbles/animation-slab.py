[*s],m=open(0,'rb')
from PIL.Image import*
for g in b' &%?"*l@	':s[g%38:0]=g%15*[84]
F=[]
for c in 10,*m:
 d=9**(5104%c%9)%82;p=s.index(64)
 if c>123:F+=I.rotate(90),
 if c%40<11:g=g*d%82
 else:s[79]*=s[p-d]<47>s[p-g]/2;s[p-d]=64;s[p]=46
 while c:
  I=new('RGB',[99]*2,-1);F+=I,;c=0
  for j in range(81):
   s[79]%8or-print('!');s[79]=46;i=j*-g%82;v=s[i-g];x=j-j%9;y=~j%9*9;w=9-v**6%7;I.paste(v*296068,(x,y,x+w,y+w))
   if v>s[i]*2:s[i]=v;s[i-g]=c=46
F[0].save('a.gif',append_images=F,duration=1e3)