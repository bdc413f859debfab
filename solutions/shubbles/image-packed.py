#coding:L1
import zlib
exec(zlib.decompress(bytes('MÁN„0E×òÕ¤¶}d€‚Uãb‰ã–tÁÄvÒd(¤uå·ÛÎlÜ´//7÷3€–ñ^Ì‹²4‹‰;i7Oè½Kûi<*d¦evDzvÈ cÑ [üt§ç+ÒêÁàû¦Í¤08ßÁÐ”òœ\CrßF¨V}SòñúBâs	Eœä¬s‚Ð]ž•xÅœá¦è&¡Sc?Õ­J!£ÑŠþX·Fp>!uZ•?Ys)ô0%N>”õc˜Œ¼+ºËJTe˜¤(«¯`p£=*ÚäLBí±Ð¹7³KgìFÉ5aÝ¥º¬ºM(HL ²þÒæû»>]ÆuSô¿Nb*\)¯²ªa1U‰Â<þõpæM‚Šõ˜›Ïµá¶»”Æ>]Ç/EÉ˜&ì','L1'),-9))