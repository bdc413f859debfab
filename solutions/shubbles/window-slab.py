from tkinter import*
[*s],m=open(0,'rb')
for g in b' &%?"*l@	':s[g%38:0]=g%15*[60]
I=Canvas()
I.pack()
for c in g,*m.replace(b'|',b'|-'):
 d=9**(460%c//9)%82;p=s.index(64)
 if c%29>7:g=g*d%82
 else:s[79]=s[p-d]<47>s[p-g]/2;s[p-d]=64;s[p]=46
 while d:
  d=0
  for j in range(81):
   s[79]%8or-print('!');s[79]=46;i=j*-g%82;v=s[i-g];x=j-j%9;y=~j%9*9;I.create_rectangle(x,y,x+9,y+9,fill='#%x'%(v**9%4021))
   if v>s[i]*2>c:s[i]=v;s[i-g]=d=46
  I.update();I.after(999)