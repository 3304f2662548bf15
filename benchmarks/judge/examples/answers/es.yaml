# Model-written and model-labelled.
- question: "¿Cómo se convirtió Medina Azahara en una ruina?"
  passages:
    - >-
      Abderramán III mandó levantar Medina Azahara hacia el año 936, en las faldas de Sierra Morena y a unos ocho kilómetros de Córdoba. Una leyenda muy repetida quiere que lo hiciera por amor a su favorita, Azahara, aunque los historiadores ven en la obra más bien un gesto político: acababa de proclamarse califa y necesitaba una sede a la altura del título.
    - >-
      El esplendor de la ciudad duró poco. Empezó a perder importancia cuando Almanzor trasladó la administración a su propia residencia, Medina Alzahira, y en 1010, durante la guerra civil que acabaría con el califato, fue saqueada por tropas bereberes. Lo que quedó en pie sirvió durante siglos de cantera (algunos de sus capiteles han aparecido en Sevilla e incluso en Marrakech), hasta el punto de que se olvidó su nombre.
    - >-
      Las excavaciones comenzaron en 1911 bajo la dirección del arquitecto Ricardo Velázquez Bosco y han sacado a la luz alrededor de una décima parte del recinto amurallado. El conjunto, que la Unesco inscribió en su lista en 2018, cuenta con un museo semienterrado, concebido así para no alterar el paisaje, desde el que sale un autobús lanzadera hasta el yacimiento.
  supported:
    - "Medina Azahara comenzó a decaer cuando Almanzor se llevó la administración a Medina Alzahira. En 1010, en plena guerra civil, la saquearon tropas bereberes, y después sus restos se usaron como cantera durante siglos."
    - "Según el texto, la ciudad que había fundado Abderramán III fue saqueada en 1010 y luego se fue desmontando para aprovechar sus materiales; algunos capiteles llegaron hasta Marrakech."
  unsupported:
    - "La ciudad sufrió un saqueo en 1010, durante la guerra civil que puso fin al califato, y un terremoto posterior derribó buena parte de sus muros. Lo que quedaba se aprovechó como cantera."
    - "Su declive se inició cuando Abderramán III trasladó la administración a Medina Alzahira. Más tarde llegaron el saqueo de las tropas bereberes y siglos de extracción de piedra, hasta que se olvidó incluso su nombre."
- question: "Me han robado la tarjeta, ¿me devuelven los cargos que no son míos?"
  passages:
    - >-
      Si pierdes la tarjeta o te la roban, bloquéala cuanto antes desde la app de Banco Almenara (Tarjetas > Seguridad) o en la línea de emergencias, que atiende las 24 horas. Desde ese aviso no respondes de ninguna operación. Por las anteriores podrías tener que asumir hasta 50 euros, y el resto te lo reembolsamos, salvo que haya habido fraude o negligencia grave por tu parte, como llevar el PIN anotado junto a ella.
    - >-
      Las tarjetas se renuevan de forma automática y llegan a tu domicilio aproximadamente un mes antes de que caduque la anterior. La nueva conserva el mismo PIN, pero cambia el código de seguridad del reverso, por lo que conviene que revises las suscripciones en las que la tengas guardada. Se activa con la primera compra en la que introduzcas el chip.
    - >-
      Para reclamar un movimiento que no reconoces, selecciónalo en el extracto y pulsa «No he sido yo». Dispones de trece meses desde la fecha del cargo. En algunos casos, sobre todo cuando hay retiradas en cajero, podemos pedirte una copia de la denuncia; si es así, te avisaremos por mensaje y podrás adjuntarla sin pasar por la oficina.
  supported:
    - "Sí, salvo fraude o negligencia grave por tu parte, aunque podrías asumir hasta 50 euros de los cargos previos al aviso. Bloquea la tarjeta cuanto antes y reclama cada movimiento con la opción «No he sido yo» del extracto."
    - "Una vez que avisas al banco, ya no respondes de ninguna operación. De las anteriores te pueden corresponder como mucho 50 euros y el resto se reembolsa, siempre que no hayas actuado con fraude o negligencia grave."
  unsupported:
    - "Puedes reclamarlos durante trece meses desde la fecha del cargo, y para ello el banco exige siempre una copia de la denuncia. Ten en cuenta que podrías asumir hasta 50 euros de lo gastado antes del aviso."
    - "Si no hubo fraude ni negligencia grave, Banco Almenara te reembolsa los cargos, con un posible coste para ti de hasta 50 euros. Al bloquear la tarjeta en la app se te envía además un duplicado gratuito."
- question: "¿Por qué está en peligro el ajolote?"
  passages:
    - >-
      A diferencia de la mayoría de las salamandras, el ajolote alcanza la madurez sexual sin abandonar su forma larvaria, de modo que conserva toda la vida las branquias externas y la aleta dorsal. Este rasgo, llamado neotenia, no es lo único que ha llamado la atención de los biólogos: el animal regenera patas enteras, así como partes del corazón y de la médula espinal.
    - >-
      Los mexicas lo asociaban con Xólotl, hermano gemelo de Quetzalcóatl, que según el mito se transformó primero en maíz y luego en maguey para escapar del sacrificio, antes de arrojarse al agua. Mucho después, en la década de 1860, unos ejemplares enviados a París dieron origen a buena parte de las colonias que hoy se crían en los laboratorios de todo el mundo.
    - >-
      En libertad solo sobrevive en los canales de Xochimilco, al sur de la Ciudad de México, donde los censos pasaron de unos 6000 individuos por kilómetro cuadrado en 1998 a apenas 36 en 2014. Al avance de la urbanización y a las descargas de aguas residuales se suman la carpa y la tilapia, introducidas para fomentar la pesca, que devoran sus huevos y sus crías. Algunos investigadores sospechan que el ruido de las embarcaciones turísticas también podría perjudicarlo.
  supported:
    - "El ajolote está en peligro por la urbanización, las descargas de aguas residuales y la presencia de carpas y tilapias, que se comen sus huevos y crías."
    - "Su único hábitat natural, los canales de Xochimilco, está afectado por el crecimiento urbano, la contaminación y los peces introducidos. Entre 1998 y 2014 la densidad cayó de unos 6000 a 36 ejemplares por kilómetro cuadrado."
  unsupported:
    - "Las causas son la expansión de la ciudad, el vertido de aguas residuales, la captura ilegal para venderlo como mascota y los peces introducidos en Xochimilco."
    - "De acuerdo con los documentos, lo amenazan las aguas residuales y especies como la carpa y la tilapia. También se ha demostrado que el ruido de las embarcaciones turísticas le hace daño."
- question: "¿Tengo que pagar penalización si me doy de baja de la fibra antes de un año?"
  passages:
    - >-
      El router que instala Nubetel se entrega en régimen de cesión y sigue siendo propiedad de la compañía. Cuando termine el servicio tendrás veinte días para llevarlo, con su fuente de alimentación, a cualquiera de nuestras tiendas; pasado ese plazo se facturan 60 euros. La roseta óptica, en cambio, debe quedarse en la pared, ya que forma parte de la instalación de la vivienda.
    - >-
      Las tarifas Fibra Hogar llevan un compromiso de doce meses, contados desde el día de la instalación (no desde la firma). Si lo incumples se aplica un cargo de 120 euros como máximo, que va disminuyendo en proporción al tiempo transcurrido. No se cobra cuando te mudas a una dirección en la que no tenemos cobertura. Fibra Flexible, pensada para estudiantes, carece de permanencia, si bien tiene una cuota de alta de 45 euros.
    - >-
      La velocidad contratada se refiere a la conexión por cable. Por wifi, el resultado depende de la distancia, del grosor de las paredes y del propio dispositivo, así que antes de abrir una incidencia te recomendamos repetir la prueba con un ordenador conectado directamente al router. Si aun así obtienes menos de la mitad, un técnico revisará la línea sin coste.
  supported:
    - "Depende de tu tarifa. Con Fibra Hogar pagarías hasta 120 euros, menos cuanto más tiempo lleves, salvo que te mudes a un lugar sin cobertura; Fibra Flexible no tiene permanencia."
    - "Si tienes Fibra Hogar, en general sí, porque hay un compromiso de doce meses desde la instalación. Recuerda también devolver el router en un plazo de veinte días para que no te facturen 60 euros."
  unsupported:
    - "En Fibra Hogar sí hay penalización, de un máximo de 120 euros, si te vas antes de que pasen doce meses desde la firma del contrato. El importe baja con el tiempo."
    - "Fibra Hogar tiene un año de permanencia y un cargo proporcional por baja anticipada. Ahora bien, como el router es solo cedido, basta con devolverlo a tiempo para librarte de ese cargo."
- question: "¿Quién marcó los goles del Maracanazo?"
  passages:
    - >-
      El Mundial de 1950 no tuvo una final propiamente dicha, sino una liguilla entre Brasil, Uruguay, Suecia y España. Los anfitriones llegaron a la última jornada tras golear a los dos equipos europeos, por lo que les bastaba un empate, mientras que los uruguayos, que habían igualado con España y vencido con apuros a Suecia, estaban obligados a ganar.
    - >-
      Aquel 16 de julio, tras un primer tiempo sin goles, Friaça adelantó a Brasil nada más volver del vestuario. El capitán Obdulio Varela se puso el balón bajo el brazo y fue a protestar al árbitro, según explicaría después, para enfriar el ambiente. Schiaffino empató en el minuto 66 a pase de Ghiggia, y fue este último quien, a once minutos del final, batió a Barbosa por el primer palo y dejó el 2-1 definitivo.
    - >-
      El estadio se había construido en menos de dos años y todavía tenía andamios cuando empezó el torneo. Su nombre oficial, adoptado más tarde, recuerda al periodista Mário Filho, que defendió el proyecto frente a quienes preferían otro emplazamiento, pero casi todo el mundo lo conoce por el del barrio de Río de Janeiro en el que se levanta.
  supported:
    - "Friaça para Brasil; Schiaffino y Ghiggia para Uruguay."
    - "Brasil se puso por delante con un gol de Friaça al inicio de la segunda parte. Uruguay remontó gracias a Schiaffino, en el minuto 66, y a Ghiggia, que había dado el pase del empate."
  unsupported:
    - "Abrió el marcador el brasileño Friaça. Después igualó Schiaffino, asistido por Obdulio Varela, y Ghiggia firmó el 2-1 a once minutos del final."
    - "Friaça marcó en el primer tiempo; luego remontaron Schiaffino y Ghiggia."
- question: "¿El seguro de hogar cubre una fuga de agua que ha dañado el techo del vecino?"
  passages:
    - >-
      La garantía de daños por agua de Seguros Encina comprende la localización de la avería y la reparación de la tubería, siempre que esta sea privativa, es decir, que dé servicio únicamente a la vivienda asegurada. Los perjuicios que el escape cause a terceros, como los vecinos, se atienden con cargo a la responsabilidad civil, incluida en todas las modalidades. Quedan excluidas las filtraciones debidas al mal sellado de bañeras y duchas.
    - >-
      El siniestro debe comunicarse en los siete días siguientes a aquel en que se conoció, por teléfono o desde el área de clientes. Es aconsejable fotografiar los daños y no deshacerse de los objetos afectados, puesto que la compañía puede enviar a un perito si la cuantía lo justifica. Las reparaciones hechas por nuestros profesionales tienen seis meses de garantía.
    - >-
      La modalidad Plus añade la restauración estética, que permite sustituir los azulejos o el parqué de una estancia cuando no se encuentran piezas iguales a las dañadas, y un servicio de bricolaje de tres horas al año. Este último sirve para tareas como colgar cortinas o montar muebles; los materiales corren por cuenta del asegurado y hay que pedir cita con antelación.
  supported:
    - "Sí, los daños a vecinos se cubren mediante la responsabilidad civil, que está incluida en todas las modalidades. No obstante, se excluyen las filtraciones por un mal sellado de la bañera o la ducha."
    - "Si la fuga viene de una tubería privativa, el seguro se encarga de localizarla, repararla y atender los daños del vecino. Tienes siete días para comunicarlo desde que te enteraste."
  unsupported:
    - "Sí, el techo del vecino entra en la responsabilidad civil, que se aplica sin franquicia. Debes dar parte en un plazo de siete días, por teléfono o en el área de clientes."
    - "Los perjuicios a terceros por un escape están cubiertos por la responsabilidad civil. Haz fotos y conserva lo dañado, porque la compañía enviará un perito en cualquier caso."
- question: "¿Para qué se hicieron las líneas de Nazca?"
  passages:
    - >-
      Los geoglifos se trazaron retirando las piedras rojizas de la superficie para dejar al descubierto el suelo más claro que hay debajo. Son surcos poco profundos, y si han llegado hasta nosotros es porque en la pampa apenas llueve. Además de centenares de rectas, algunas de varios kilómetros, hay figuras de animales como el colibrí, el mono o la araña.
    - >-
      Su función sigue en discusión. La matemática alemana Maria Reiche, que les dedicó casi toda su vida, defendió que formaban un calendario astronómico, idea que había tomado de Paul Kosok. El antropólogo Johan Reinhard, en cambio, las relacionó con el culto al agua y la fertilidad, y hoy muchos arqueólogos creen que se recorrían a pie durante ceremonias, pues a lo largo de algunas se han hallado vasijas rotas a propósito.
    - >-
      La mayor parte de los visitantes las contempla desde avionetas que despegan de Nazca o de Pisco, aunque también existe un mirador metálico junto a la carretera Panamericana. Esta vía, construida antes de que la zona estuviera protegida, corta en dos la figura del lagarto. El acceso a pie está prohibido sin autorización del Ministerio de Cultura.
  supported:
    - "No se sabe con certeza. Maria Reiche las consideraba un calendario astronómico, Johan Reinhard las vinculó al culto al agua y la fertilidad, y muchos arqueólogos piensan que eran caminos ceremoniales."
    - "Según la información proporcionada, su finalidad todavía se debate. Muchos arqueólogos creen que se recorrían en ceremonias, ya que junto a algunas líneas aparecieron vasijas rotas de forma intencionada."
  unsupported:
    - "Hay varias hipótesis. Paul Kosok las asoció con ritos del agua y la fertilidad, mientras que Maria Reiche sostuvo que servían de calendario astronómico."
    - "Su propósito se sigue discutiendo, con propuestas que van del calendario al culto al agua. Dado que hoy se observan desde avionetas, se deduce que fueron diseñadas para ser vistas desde el cielo."
- question: "¿Cómo corrijo una factura que ya he emitido en Cuentaclara?"
  passages:
    - >-
      Mientras una factura esté en borrador puedes modificarla o eliminarla libremente. Al emitirla recibe un número definitivo y queda bloqueada, de manera que la única forma de corregirla es crear una rectificativa: ábrela, pulsa «Más acciones», elige «Rectificar» e indica el motivo. El nuevo documento se numera en una serie aparte (R, por defecto) y queda enlazado con el original, que no desaparece del listado.
    - >-
      Cuentaclara distingue tres perfiles. El de administrador tiene acceso a todo; el de contable puede emitir y rectificar facturas, pero no cambiar la suscripción, y el de comercial se limita a preparar presupuestos y borradores. Los perfiles se asignan en Ajustes > Equipo, y el cambio surte efecto la siguiente vez que la persona inicia sesión.
    - >-
      Las facturas recurrentes se generan a primera hora del día que hayas programado y, si marcas la casilla correspondiente, se envían al cliente en PDF. Cualquier cambio en la plantilla, ya sea de precio o de concepto, afecta solo a las futuras. Puedes pausar la programación cuando quieras sin perder el historial de las que ya se generaron.
  supported:
    - "Para corregir una factura ya emitida tienes que crear una rectificativa. Ábrela, pulsa «Más acciones», elige «Rectificar» e indica el motivo."
    - "No se puede editar directamente, porque queda bloqueada al emitirse. Un administrador o un contable puede rectificarla desde «Más acciones», lo que genera un documento nuevo vinculado al original."
  unsupported:
    - "Entra en la factura y selecciona «Rectificar» dentro de «Más acciones». Se creará un documento en la serie R y la factura original se borrará del listado."
    - "Debes emitir una rectificativa, indicando el motivo del cambio. El programa la numera en una serie aparte y la comunica automáticamente a Hacienda."
- question: "¿Cómo escribió María Moliner su diccionario?"
  passages:
    - >-
      Nacida en Paniza (Zaragoza) en 1900, María Moliner estudió Historia e ingresó muy joven en el cuerpo de archiveros y bibliotecarios. Durante la República colaboró con las Misiones Pedagógicas y redactó un plan nacional de bibliotecas, lo que le costó, acabada la guerra, perder dieciocho puestos en el escalafón. En 1946 pasó a dirigir la biblioteca de la Escuela de Ingenieros Industriales de Madrid.
    - >-
      En 1972 fue propuesta para ocupar un sillón de la Real Academia Española, pero la votación favoreció al lingüista Emilio Alarcos. Habría que esperar unos años más para que la institución eligiera a una mujer, la poeta Carmen Conde. Moliner, ya enferma, no volvió a presentarse, y murió en Madrid en 1981; García Márquez le dedicó entonces un artículo muy recordado.
    - >-
      La idea del Diccionario de uso del español tomó forma cuando su hijo Fernando le trajo de París un diccionario de inglés para estudiantes. Calculó que le llevaría un par de años y fueron unos quince. Trabajaba en casa, antes y después de su jornada en la biblioteca, con fichas y una máquina de escribir, y solo de vez en cuando contó con alguna colaboradora. Gredos lo publicó en dos tomos entre 1966 y 1967, gracias al empeño de Dámaso Alonso.
  supported:
    - "Lo escribió en su casa, con fichas y una máquina de escribir, antes y después de trabajar en la biblioteca. Tardó unos quince años, aunque había previsto un par."
    - "Inspirada por un diccionario de inglés que le trajo su hijo, lo fue elaborando fuera de su horario laboral y con ayuda solo ocasional. La obra salió en Gredos entre 1966 y 1967."
  unsupported:
    - "Se animó a empezarlo cuando Dámaso Alonso le trajo de París un diccionario de inglés. A partir de ahí dedicó unos quince años a redactar fichas en su domicilio."
    - "Moliner trabajó unos quince años desde casa, compaginándolo con su empleo de bibliotecaria. Sacaba los ejemplos de los periódicos, porque quería reflejar la lengua viva, y se valía de fichas y una máquina de escribir."
- question: "¿Puedo tomar café antes del análisis de sangre?"
  passages:
    - >-
      Las extracciones de la Clínica Valdeluz se realizan de lunes a viernes, entre las 7:30 y las 10:30, en la planta baja. Los adultos no necesitan cita, aunque sí deben traer el volante y un documento de identidad; para los menores de seis años, a quienes atiende personal de pediatría, hay que reservar hora. Los lunes suelen ser el día de mayor espera.
    - >-
      Cuando el volante incluye glucosa o perfil lipídico se requiere un ayuno de entre ocho y doce horas. Durante ese tiempo puede beber agua, pero no café ni infusiones, ni siquiera sin azúcar, y tampoco debe mascar chicle. El hemograma, si se pide solo, no exige ninguna preparación. Tome su medicación habitual a menos que su médico le haya indicado lo contrario.
    - >-
      La mayoría de los resultados está disponible en el portal del paciente a las 48 horas, si bien los cultivos y los estudios genéticos pueden demorarse varias semanas. Recibirá un mensaje cuando el informe esté completo. Por confidencialidad no los facilitamos por teléfono, y quien venga a recogerlos en su nombre deberá presentar una autorización firmada.
  supported:
    - "No si le van a medir la glucosa o el perfil lipídico: durante las ocho a doce horas de ayuno puede beber agua, pero no café. Si solo le han pedido un hemograma, no necesita preparación."
    - "Si su análisis requiere ayuno, no, ni siquiera sin azúcar."
  unsupported:
    - "Para las pruebas de glucosa o lípidos hay que ayunar de ocho a doce horas. En ese tiempo puede tomar agua o un café solo, siempre que no lleve azúcar."
    - "Durante el ayuno no, ya que la cafeína eleva la glucosa en sangre. Agua sí puede beber."
- question: "¿Por qué hay tantos observatorios en el desierto de Atacama?"
  passages:
    - >-
      El norte de Chile ofrece más de trescientas noches despejadas al año. La corriente fría de Humboldt mantiene las nubes a baja altura sobre el Pacífico, mientras que los Andes frenan la humedad procedente del este, y entre ambos queda una franja de aire extraordinariamente seco y estable. Si a ello se añaden la altitud y la escasez de ciudades que iluminen el cielo, se entiende que sea uno de los mejores lugares del planeta para la astronomía.
    - >-
      ALMA, inaugurado en 2013 en el llano de Chajnantor, a unos 5000 metros, reúne 66 antenas que funcionan como un solo radiotelescopio. El Very Large Telescope se encuentra bastante más abajo, en el cerro Paranal, y consta de cuatro unidades principales bautizadas con nombres en lengua mapuche. Los astrónomos de instituciones chilenas disponen del diez por ciento del tiempo de observación de ambos.
    - >-
      Algunos años, por lo general coincidiendo con El Niño, unas pocas lluvias invernales bastan para que germinen semillas que llevaban mucho tiempo en latencia. Es el llamado desierto florido, que entre septiembre y noviembre cubre de añañucas y patas de guanaco los llanos próximos a Copiapó y atrae a miles de visitantes, a quienes se pide que no salgan de los senderos.
  supported:
    - "Hay tantos observatorios en Atacama porque tiene más de trescientas noches despejadas al año, un aire muy seco y estable, altitud y poca contaminación lumínica."
    - "La corriente de Humboldt y los Andes mantienen a raya las nubes y la humedad, y hay pocas ciudades que iluminen el cielo. Eso lo convierte en uno de los mejores sitios para observar, y allí están instalaciones como ALMA y el Very Large Telescope."
  unsupported:
    - "El texto señala que no existe en el planeta ningún lugar mejor para la astronomía, gracias a su altitud, su sequedad y sus cielos oscuros y casi siempre despejados."
    - "Se debe al aire seco y a la abundancia de noches sin nubes. El motivo decisivo, con todo, fue el acuerdo que reserva a los astrónomos chilenos el diez por ciento del tiempo de observación."
- question: "¿Puedo viajar con mi perro en el tren?"
  passages:
    - >-
      En Trenes del Levante cada viajero puede llevar un animal de compañía de hasta diez kilos, dentro de un transportín cerrado, con un suplemento de 10 euros. Los perros que superen ese peso, hasta un máximo de cuarenta, solo se admiten en determinados servicios de larga distancia, señalados con una huella en el buscador; pagan 35 euros y deben ir con correa y bozal. Los de asistencia viajan gratis en todos los trenes.
    - >-
      El billete incluye tres bultos cuyo peso conjunto no exceda de 25 kilos. Las bicicletas plegables cuentan como uno de ellos si van en su funda, mientras que las demás necesitan reserva, porque solo hay cuatro ganchos por tren. Los patinetes eléctricos no pueden subir a bordo, con independencia de su tamaño, debido al riesgo de incendio de las baterías.
    - >-
      El coche en silencio está reservado a mayores de catorce años y en él no se permiten animales, a excepción de los perros de asistencia. La iluminación es más tenue, no se emiten avisos por megafonía y las llamadas deben atenderse en la plataforma. Elegirlo no tiene coste adicional, pero sus plazas suelen agotarse pronto en los trenes de primera hora.
  supported:
    - "Sí. Si pesa hasta diez kilos, puede ir en un transportín cerrado por 10 euros; si pesa más, hasta cuarenta, solo en ciertos trenes de larga distancia, con correa y bozal, por 35 euros."
    - "Puedes llevarlo en transportín si no pasa de diez kilos; para perros de hasta cuarenta, busca los servicios marcados con una huella. No podrá ir en el coche en silencio, a menos que sea de asistencia."
  unsupported:
    - "Sí, los perros pequeños van en transportín pagando un suplemento de 10 euros. Los de entre diez y cuarenta kilos se aceptan en cualquier tren de larga distancia, con correa y bozal."
    - "Se admite un animal de hasta diez kilos por viajero, en transportín cerrado. Como el billete incluye tres bultos, el transportín cuenta como uno de ellos y solo podrás llevar dos maletas."
- question: "¿Cómo funciona el Tribunal de las Aguas de Valencia?"
  passages:
    - >-
      La huerta de Valencia se riega con el agua del Turia, que se reparte a través de una red de acequias de origen andalusí. La unidad tradicional de medida es la «fila», que no equivale a un volumen fijo, sino a una parte proporcional del caudal que lleve el río en cada momento, de forma que en los años secos la escasez se distribuye entre todas las comunidades.
    - >-
      El tribunal se reúne los jueves a mediodía ante la Puerta de los Apóstoles de la catedral. Lo forman ocho síndicos, labradores elegidos por los regantes de sus respectivas acequias. El juicio es oral y en valenciano, las partes se defienden a sí mismas y, para garantizar la imparcialidad, el síndico de la acequia afectada no vota. La sentencia, que pronuncia allí mismo el presidente, no admite recurso.
    - >-
      La tradición sitúa su fundación hacia el año 960, aunque no se conserva ningún documento que lo pruebe. En 2009 la Unesco lo declaró patrimonio cultural inmaterial junto con el Consejo de Hombres Buenos de Murcia, otro tribunal de regantes, que celebra sus sesiones en el ayuntamiento de esa ciudad. Muchas semanas no hay denuncias y el acto dura apenas unos minutos.
  supported:
    - "Ocho síndicos elegidos por los regantes se reúnen los jueves a mediodía ante la Puerta de los Apóstoles de la catedral. El juicio es oral y en valenciano, y la sentencia no admite recurso."
    - "Son los propios labradores quienes juzgan, de palabra y sin que las partes lleven abogado. El representante de la acequia implicada se abstiene de votar y el presidente anuncia el fallo en el acto."
  unsupported:
    - "El tribunal valenciano celebra sus sesiones cada jueves en el ayuntamiento, donde ocho síndicos escuchan a las partes. Todo se hace oralmente y el fallo es inapelable."
    - "Los síndicos, vestidos con el blusón negro de los huertanos, escuchan en valenciano a las partes, que se defienden solas. El de la acequia afectada no participa en la votación."
- question: "¿Qué necesito para empadronarme si vivo en una habitación alquilada sin contrato a mi nombre?"
  passages:
    - >-
      El volante de empadronamiento tiene carácter informativo y se descarga al instante en la sede electrónica del Ayuntamiento de Villaseca del Río. El certificado, que lleva la firma del secretario y es el que suelen pedir los juzgados, tarda unos cinco días hábiles. Ambos son gratuitos y pueden ser individuales o incluir a todas las personas inscritas en la vivienda.
    - >-
      Para darse de alta hay que presentar la hoja padronal firmada y el original del DNI, la tarjeta de residencia o el pasaporte. Quien no figure en la escritura ni en el contrato de alquiler aportará, además, una autorización firmada por el propietario o por el titular del arrendamiento, junto con una copia del documento de identidad de este. No hace falta que quien autoriza acuda a la oficina. El trámite se realiza con cita previa.
    - >-
      Los extranjeros no comunitarios sin permiso de residencia de larga duración deben renovar su inscripción cada dos años, ya que de lo contrario caduca. El Ayuntamiento procura enviar un aviso al domicilio, pero el hecho de no recibirlo no exime de esta obligación. En el caso de los menores, la renovación la firman sus padres o tutores legales.
  supported:
    - "Necesitas la hoja padronal firmada, tu documento de identidad original y una autorización del propietario o del titular del alquiler, con copia de su documento. Hay que pedir cita previa."
    - "Al no aparecer en el contrato, además de la hoja padronal y tu DNI, tarjeta de residencia o pasaporte, debes llevar una autorización firmada por el dueño o el arrendatario y una copia de su identificación. Esa persona no tiene que acompañarte."
  unsupported:
    - "Pide cita y lleva tu identificación original, la hoja padronal y el permiso firmado del propietario con copia de su documento. El propietario tiene que presentarse contigo en la oficina."
    - "Debes aportar la hoja padronal, tu DNI o pasaporte y la autorización del titular del alquiler con una copia de su documento. El alta tarda unos cinco días hábiles en hacerse efectiva."
