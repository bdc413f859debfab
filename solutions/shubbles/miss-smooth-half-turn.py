[*s],m=open(0,'rb')
from PIL.Image import*
for a in b' b%{"2"]=':s[a%49:0]=a%30*[82]
F=[]
for c in m:
 e=32300//c%4;k=a-e;r=90;p=s.index(64);P=[9]*19+[16]
 if c%29>7:k=e-2;e=a=a-k;P=[170]*9+[9,3]*6
 else:s[79]=s[p+9**e%-82]<47>s[p-9**a%82]/2
 for A in P:
  I=new('RGBA',[99]*2,-1);d=9**e%82
  for j in range(81):
   s[79]%8or-print('!');s[79]=46;i=j*-d%82;v=s[i-d];x=j//9*8+14;y=78-j%9*8;w=v==82
   if s[i]+v%A<47:s[i]=v;s[i-d]=46;y+=4
   I.paste(v*2105448,(x-w,y-w,x+7,y+7))
  F+=I.rotate(k*r),;r-=A//17
F[0].save('a.gif',append_images=F,duration=50)