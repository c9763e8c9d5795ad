/** Proverbs that most people would recognise. One a line. */
export const FAMILIAR = `
A cada día le basta su afán
A cada pajarillo le gusta su nidillo
A cada santo le llega su día
A Dios lo que es de Dios y al César lo que es del César
A donde el corazón se inclina, el pie camina
A gran subida, gran caída
A la ocasión la pintan calva
A más prisa, más vagar
A padre guardador, hijo gastador
A pan duro, diente agudo
A perro viejo no hay tus tus
A quien le pique, que se rasque
A quien mucho tiene, más le viene
A quien dan no escoge
A buen capellán, mejor sacristán
A burro muerto, la cebada al rabo
A camino largo, paso corto
A casa de tu tía, mas no cada día
A dineros pagados, brazos quebrados
Agua corriente no mata a la gente
Agua de mayo, pan para todo el año
Al buen callar llaman Sancho
Al buen pagador no le duelen prendas
Al hierro candente, batir de repente
Al mejor cazador se le va la liebre
Al que le caiga el sayo, que se lo ponga
Al que a buen árbol se arrima, buena sombra le cobija
Al freír será el reír
Al mal paso, darle prisa
Al amigo y al caballo, no cansallo
Algo tendrá el agua cuando la bendicen
Allá van leyes do quieren reyes
Amigo en la adversidad, amigo de verdad
Antes que te cases, mira lo que haces
Aquí paz y después gloria
Ave que vuela, a la cazuela
Ayúdate y Dios te ayudará
Bien predica quien bien vive
Boda y mortaja, del cielo bajan
Buey suelto bien se lame
El buey suelto bien se lame
Cada cosa a su tiempo, y los nabos en adviento
Cada cual arrima el ascua a su sardina
Cada gallo canta en su muladar
Cada uno es como Dios le hizo
Cada uno habla de la feria según le va en ella
Cada uno cuenta la feria según le va
Cada uno es hijo de sus obras
Cada cabeza es un mundo
Caras vemos, corazones no sabemos
Cobra buena fama y échate a dormir
Como éramos pocos, parió la abuela
Con la vara que midas serás medido
Con paciencia se gana el cielo
Contra el vicio de pedir está la virtud de no dar
Cuando hay hambre no hay pan duro
Cuando el dinero habla, todos callan
Cuando la pobreza entra por la puerta, el amor sale por la ventana
Cuando te dieren la vaquilla, corre con la soguilla
Cuanto más alto se sube, más dura es la caída
Cuanto más se tiene, más se quiere
Cuídame del agua mansa, que de la brava me cuido yo
Del agua mansa líbreme Dios, que de la brava me libro yo
Dame pan y dime tonto
De aquellos polvos vienen estos lodos
De buenas intenciones está el infierno lleno
El infierno está lleno de buenas intenciones
De casta le viene al galgo
De desagradecidos está el infierno lleno
De dinero y santidad, la mitad de la mitad
De fuera vendrá quien de casa te echará
De la abundancia del corazón habla la boca
De los escarmentados nacen los avisados
De músico, poeta y loco, todos tenemos un poco
De padres gatos, hijos michinos
De sabios es cambiar de opinión
De tal padre, tal hijo
De los errores se aprende
De la discusión nace la luz
De la mano a la boca se pierde la sopa
Del plato a la boca se cae la sopa
Del cerdo, hasta los andares
Del viejo, el consejo
Desnudar a un santo para vestir a otro
Después de la guerra, todos son generales
Dijo la sartén al cazo: apártate, que me tiznas
Dios castiga sin palo ni piedra
Dios escribe derecho con renglones torcidos
Donde hay amor, hay dolor
Donde no hay harina, todo es mohína
Donde hay humo, hay fuego
Donde hay confianza, da asco
Dos cabezas piensan mejor que una
Dos que duermen en el mismo colchón se vuelven de la misma condición
Dos son compañía, tres son multitud
El amor todo lo puede
El buen paño en el arca se vende
El comer y el rascar, todo es empezar
El dinero no hace la felicidad
El ejercicio hace maestro
El hambre agudiza el ingenio
El hambre es mala consejera
El hombre y el oso, cuanto más feo, más hermoso
El mejor escribano echa un borrón
El miedo guarda la viña
El miedo es libre
El movimiento se demuestra andando
El papel todo lo aguanta
El que da primero da dos veces
Quien da primero da dos veces
El que guarda siempre tiene
Quien guarda, halla
El que mucho habla, mucho yerra
Quien mucho habla, mucho yerra
El que mucho corre, pronto para
El que no sabe es como el que no ve
El que no se consuela es porque no quiere
El que no tiene cabeza tiene que tener pies
El que no oye consejo no llega a viejo
Quien no oye consejo no llega a viejo
El que nada debe, nada teme
Quien nada debe, nada teme
El que paga, manda
Quien paga, manda
El que paga, descansa
El que rompe, paga
El que sabe, sabe
El que tiene padrino se bautiza
El que tiene tienda, que la atienda
El que tiene un amigo tiene un tesoro
El que venga detrás, que arree
El que quiera azul celeste, que le cueste
El que siembra, recoge
Quien siembra, recoge
El que con niños se acuesta, mojado se levanta
Quien con niños se acuesta, mojado se levanta
El que roba a un ladrón tiene cien años de perdón
El que mucho duerme poco aprende
El que se excusa se acusa
Quien se excusa se acusa
El silencio es oro
El sol sale para todos
El tiempo pone a cada uno en su lugar
El tiempo vuela
El trabajo dignifica al hombre
En arca abierta, el justo peca
En casa llena, presto se guisa la cena
En el amor y en la guerra todo vale
En el término medio está la virtud
En el pecado lleva la penitencia
En la confianza está el peligro
En la mesa y en el juego se conoce al caballero
En boca del mentiroso, lo cierto se hace dudoso
En casa del ahorcado no hay que mentar la soga
Entre broma y broma, la verdad se asoma
Entre col y col, lechuga
Entre padres y hermanos no metas las manos
Entre todos la mataron y ella sola se murió
Es más fácil decirlo que hacerlo
Favor con favor se paga
Febrerillo el loco, un día peor que otro
Fue por lana y volvió trasquilado
Ir por lana y volver trasquilado
Gota a gota se llena la bota
Grano a grano, llena la gallina el buche
Guerra avisada no mata soldado
Hablando del rey de Roma, por la puerta asoma
Hasta el rabo, todo es toro
Hay más días que longanizas
Haz lo que yo digo y no lo que yo hago
Hijo de gato caza ratón
Hijo de tigre sale pintado
Hombre refranero, medido y certero
Juego de manos, juego de villanos
Juntos, pero no revueltos
La belleza está en el interior
La codicia rompe el saco
La confianza mata al hombre
La constancia todo lo alcanza
La cuerda siempre se rompe por lo más delgado
La distancia es el olvido
La gota de agua horada la piedra
La justicia tarda, pero llega
La mancha de mora con otra verde se quita
La mejor defensa es un buen ataque
La mejor palabra es la que no se dice
La necesidad es la madre de la invención
La noche es buena consejera
La salud es lo primero
La sangre tira
La suerte está echada
La verdad duele
La verdad siempre sale a la luz
La vida es sueño
Las buenas cuentas hacen buenos amigos
Líbreme Dios de las aguas mansas, que de las bravas me libro yo
Lo bailado nadie me lo quita
Lo comido por lo servido
Lo pasado, pasado está
Lo que abunda no daña
Lo que bien se aprende nunca se olvida
Lo que no has de comer, déjalo cocer
Lo que se hereda no se hurta
Lo que se siembra se cosecha
Los duelos con pan son menos
Los extremos se tocan
Los ojos son el espejo del alma
Manos frías, corazón caliente
Más hace el que quiere que el que puede
Más vale algo que nada
Más vale dar que recibir
Más vale un mal arreglo que un buen pleito
Más vale una vez colorado que ciento amarillo
Más vale pan con amor que gallina con dolor
Más vale paso que dure que trote que canse
Más vale perder un minuto en la vida que la vida en un minuto
Mente sana en cuerpo sano
Muchos pocos hacen un mucho
Nadie escarmienta en cabeza ajena
Nadie diga de esta agua no beberé
Ni tanto ni tan calvo
Ni tanto que queme al santo ni tan poco que no lo alumbre
No cantes victoria antes de tiempo
No hay peor cuña que la de la misma madera
No hay plazo que no se cumpla ni deuda que no se pague
No hay nada nuevo bajo el sol
No hay sábado sin sol ni mocita sin amor
No pongas todos los huevos en la misma cesta
No se puede estar en misa y repicando
No se puede nadar y guardar la ropa
Pagan justos por pecadores
Pan con pan, comida de tontos
Perro no come perro
Poco a poco se va lejos
Pueblo chico, infierno grande
`;
