def f(g):
 y,x=divmod(sum(g,[]).index('o'),len(g[0]));u=1;v=0
 for _ in g*99:
  if'!'>g[y+v][x+u]:g[y][x]=' >v^<'[u+2*v];x+=u;y+=v;g[y][x]='o';u=-u;v=-v
  u,v=-v,u