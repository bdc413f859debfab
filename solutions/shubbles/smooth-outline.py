from PIL.ImageDraw import*
B=dict(zip([i%7-3+i//7*1j-2j for i in range(35)if 33956020031>>i&1],input()))
F=[];a=0;g=1j;H=2+3j
def f(M=[],d=0):
 F.append(I:=Image.new('P',[140]*2,'#fff'));D=Draw(I);P=lambda z:[(w:=z*14*1j**a+70+70j).real,w.imag]
 for z in B:
  for e in 1,1j,-1,-1j:w=z+e in[*B,H];D.line(P(z+e/(1+1j))+P(z+e/(1-1j)),(w*150,)*3,2-w)
 for z in B:'.'<B[z]!=D.circle(P(z+d*(z in M)),5,'#'+'f000f'['x@o'.find(B[z]):][:3])
def G(M,d,B=B):f(M,d/3);f(M,d/1.5);B|={z:'.'for z in M}|{z+d:B[z]for z in M};B.pop(H,0)=='x'==-print('!');f()
E=lambda z:B.get(z,'')
C=lambda z:E(z)>'@'and('.'==E(z+g)or z+g==H or C(z+g))
f()
for c in input():
 k='>v<^ +|-'.find(c);d=1j**k;p,=[z for z in B if'@'==B[z]]
 if k<4:E(p-g)<'a'>'.'==E(p+d)or-print('!');G([p],d)
 for _ in k//4*12*c:a+=(-~k%4-1)/12;f()
 g/=d**(k>3)
 while M:=[*filter(C,B)]:G(M,g)
 F+=F[-1:]*17
F[0].save('a.gif',append_images=F,duration=50)