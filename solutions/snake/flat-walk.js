s=>[...s+s].map(_=>a[q=p+[w=~s.search`
`,1,-w,-1][d&=3]]<1?a[a[p]='^>v<'[d--],p=q]='o':d++,d=a=[...s],p=s.search`o`)&&a.join``