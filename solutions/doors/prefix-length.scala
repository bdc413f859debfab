object M extends App{var s=args(0)
val w=s.indexOf(10)+1
for(i<-s.indices;b<-Seq(1,w,-1,-w);a<-Seq(w/b,-w/b)){def r(d:Int,c:String="+-|")=1 to 9 prefixLength(k=>s lift i+k*d exists c.toSet)
val n=r(b+w/b,"\\")+r(b-w/b,"/")
if(s(i)==88&n*r(a*n+a)>0&r(a," ")==n)s=s.updated(i+(if(r(b)>0)n*b+a else if(r(-a)>0)b-n*a else-n*b-a),'.')}
print(s)}