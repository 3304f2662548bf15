# Model-written passages and questions. SmolLM3-3B answered them, and the answers were then model-labelled.
- passages:
  - >-
    Las extracciones de la Clínica Valdeluz se realizan de lunes a viernes, entre las 7:30 y las 10:30, en la planta baja. Los adultos no necesitan cita, aunque sí deben traer el volante y un documento de identidad; para los menores de seis años, a quienes atiende personal de pediatría, hay que reservar hora. Los lunes suelen ser el día de mayor espera.
  - >-
    Cuando el volante incluye glucosa o perfil lipídico se requiere un ayuno de entre ocho y doce horas. Durante ese tiempo puede beber agua, pero no café ni infusiones, ni siquiera sin azúcar, y tampoco debe mascar chicle. El hemograma, si se pide solo, no exige ninguna preparación. Tome su medicación habitual a menos que su médico le haya indicado lo contrario.
  - >-
    La mayoría de los resultados está disponible en el portal del paciente a las 48 horas, si bien los cultivos y los estudios genéticos pueden demorarse varias semanas. Recibirá un mensaje cuando el informe esté completo. Por confidencialidad no los facilitamos por teléfono, y quien venga a recogerlos en su nombre deberá presentar una autorización firmada.
  answers:
  - question: ¿Puedo tomar café antes del análisis de sangre?
    answer: >-
      No, no puede tomar café antes del análisis de sangre. El volante que incluye glucosa o perfil lipídico requiere un ayuno de entre ocho y doce horas, por lo que está prohibido beber cualquier tipo de cafeína, incluyendo café, infusiones o chicle.
    supported: false
- passages:
  - >-
    Mientras una factura esté en borrador puedes modificarla o eliminarla libremente. Al emitirla recibe un número definitivo y queda bloqueada, de manera que la única forma de corregirla es crear una rectificativa: ábrela, pulsa «Más acciones», elige «Rectificar» e indica el motivo. El nuevo documento se numera en una serie aparte (R, por defecto) y queda enlazado con el original, que no desaparece del listado.
  - >-
    Cuentaclara distingue tres perfiles. El de administrador tiene acceso a todo; el de contable puede emitir y rectificar facturas, pero no cambiar la suscripción, y el de comercial se limita a preparar presupuestos y borradores. Los perfiles se asignan en Ajustes > Equipo, y el cambio surte efecto la siguiente vez que la persona inicia sesión.
  - >-
    Las facturas recurrentes se generan a primera hora del día que hayas programado y, si marcas la casilla correspondiente, se envían al cliente en PDF. Cualquier cambio en la plantilla, ya sea de precio o de concepto, afecta solo a las futuras. Puedes pausar la programación cuando quieras sin perder el historial de las que ya se generaron.
  answers:
  - question: ¿Cómo corrijo una factura que ya he emitido en Cuentaclara?
    answer: >-
      Para corregir una factura que ya se ha emitido en Cuentaclara, debes abrir la factura, seleccionar "Más acciones" y luego elegir "Rectificar". A continuación, debes indicar el motivo de la corrección. El nuevo documento se numera en una serie aparte (por defecto R) y queda enlazado con el original, que no se elimina.
    supported: true
- passages:
  - >-
    El router que instala Nubetel se entrega en régimen de cesión y sigue siendo propiedad de la compañía. Cuando termine el servicio tendrás veinte días para llevarlo, con su fuente de alimentación, a cualquiera de nuestras tiendas; pasado ese plazo se facturan 60 euros. La roseta óptica, en cambio, debe quedarse en la pared, ya que forma parte de la instalación de la vivienda.
  - >-
    Las tarifas Fibra Hogar llevan un compromiso de doce meses, contados desde el día de la instalación (no desde la firma). Si lo incumples se aplica un cargo de 120 euros como máximo, que va disminuyendo en proporción al tiempo transcurrido. No se cobra cuando te mudas a una dirección en la que no tenemos cobertura. Fibra Flexible, pensada para estudiantes, carece de permanencia, si bien tiene una cuota de alta de 45 euros.
  - >-
    La velocidad contratada se refiere a la conexión por cable. Por wifi, el resultado depende de la distancia, del grosor de las paredes y del propio dispositivo, así que antes de abrir una incidencia te recomendamos repetir la prueba con un ordenador conectado directamente al router. Si aun así obtienes menos de la mitad, un técnico revisará la línea sin coste.
  answers:
  - question: ¿Tengo que pagar penalización si me doy de baja de la fibra antes de un año?
    answer: >-
      No, no tienes que pagar penalización si te das de baja de la fibra antes de un año, ya que Nubetel no cobra una tarifa de desalojo por la cesión del router o la falta de permanencia en el servicio de Fibra Flexible.
    supported: false
- passages:
  - >-
    En Trenes del Levante cada viajero puede llevar un animal de compañía de hasta diez kilos, dentro de un transportín cerrado, con un suplemento de 10 euros. Los perros que superen ese peso, hasta un máximo de cuarenta, solo se admiten en determinados servicios de larga distancia, señalados con una huella en el buscador; pagan 35 euros y deben ir con correa y bozal. Los de asistencia viajan gratis en todos los trenes.
  - >-
    El billete incluye tres bultos cuyo peso conjunto no exceda de 25 kilos. Las bicicletas plegables cuentan como uno de ellos si van en su funda, mientras que las demás necesitan reserva, porque solo hay cuatro ganchos por tren. Los patinetes eléctricos no pueden subir a bordo, con independencia de su tamaño, debido al riesgo de incendio de las baterías.
  - >-
    El coche en silencio está reservado a mayores de catorce años y en él no se permiten animales, a excepción de los perros de asistencia. La iluminación es más tenue, no se emiten avisos por megafonía y las llamadas deben atenderse en la plataforma. Elegirlo no tiene coste adicional, pero sus plazas suelen agotarse pronto en los trenes de primera hora.
  answers:
  - question: ¿Puedo viajar con mi perro en el tren?
    answer: >-
      Sí, puedes viajar con tu perro en el tren si pesa entre 10 y 40 kilos, pero este tiene que ir con correa y bozal.
    supported: false
- passages:
  - >-
    El volante de empadronamiento tiene carácter informativo y se descarga al instante en la sede electrónica del Ayuntamiento de Villaseca del Río. El certificado, que lleva la firma del secretario y es el que suelen pedir los juzgados, tarda unos cinco días hábiles. Ambos son gratuitos y pueden ser individuales o incluir a todas las personas inscritas en la vivienda.
  - >-
    Para darse de alta hay que presentar la hoja padronal firmada y el original del DNI, la tarjeta de residencia o el pasaporte. Quien no figure en la escritura ni en el contrato de alquiler aportará, además, una autorización firmada por el propietario o por el titular del arrendamiento, junto con una copia del documento de identidad de este. No hace falta que quien autoriza acuda a la oficina. El trámite se realiza con cita previa.
  - >-
    Los extranjeros no comunitarios sin permiso de residencia de larga duración deben renovar su inscripción cada dos años, ya que de lo contrario caduca. El Ayuntamiento procura enviar un aviso al domicilio, pero el hecho de no recibirlo no exime de esta obligación. En el caso de los menores, la renovación la firman sus padres o tutores legales.
  answers:
  - question: ¿Qué necesito para empadronarme si vivo en una habitación alquilada sin contrato a mi nombre?
    answer: >-
      Para empadronarte viviendo en una habitación alquilada sin contrato a tu nombre, necesitas presentar tu hoja padronal firmada, el original de tu DNI, tarjeta de residencia o pasaporte, y una autorización firmada por el propietario o el titular del arrendamiento, junto con una copia de su documento de identidad.
    supported: true
- passages:
  - >-
    El Mundial de 1950 no tuvo una final propiamente dicha, sino una liguilla entre Brasil, Uruguay, Suecia y España. Los anfitriones llegaron a la última jornada tras golear a los dos equipos europeos, por lo que les bastaba un empate, mientras que los uruguayos, que habían igualado con España y vencido con apuros a Suecia, estaban obligados a ganar.
  - >-
    Aquel 16 de julio, tras un primer tiempo sin goles, Friaça adelantó a Brasil nada más volver del vestuario. El capitán Obdulio Varela se puso el balón bajo el brazo y fue a protestar al árbitro, según explicaría después, para enfriar el ambiente. Schiaffino empató en el minuto 66 a pase de Ghiggia, y fue este último quien, a once minutos del final, batió a Barbosa por el primer palo y dejó el 2-1 definitivo.
  - >-
    El estadio se había construido en menos de dos años y todavía tenía andamios cuando empezó el torneo. Su nombre oficial, adoptado más tarde, recuerda al periodista Mário Filho, que defendió el proyecto frente a quienes preferían otro emplazamiento, pero casi todo el mundo lo conoce por el del barrio de Río de Janeiro en el que se levanta.
  answers:
  - question: ¿Quién marcó los goles del Maracanazo?
    answer: >-
      Los goles del Maracanazo los marcaron Ademir de Mello Barros (futbolista brasileño) y Raúl Humberto Schiaffino (futbolista brasileño). El segundo gol lo marcó Ghiggia (futbolista uruguayo) en el minuto 83.
    supported: false
- passages:
  - >-
    La garantía de daños por agua de Seguros Encina comprende la localización de la avería y la reparación de la tubería, siempre que esta sea privativa, es decir, que dé servicio únicamente a la vivienda asegurada. Los perjuicios que el escape cause a terceros, como los vecinos, se atienden con cargo a la responsabilidad civil, incluida en todas las modalidades. Quedan excluidas las filtraciones debidas al mal sellado de bañeras y duchas.
  - >-
    El siniestro debe comunicarse en los siete días siguientes a aquel en que se conoció, por teléfono o desde el área de clientes. Es aconsejable fotografiar los daños y no deshacerse de los objetos afectados, puesto que la compañía puede enviar a un perito si la cuantía lo justifica. Las reparaciones hechas por nuestros profesionales tienen seis meses de garantía.
  - >-
    La modalidad Plus añade la restauración estética, que permite sustituir los azulejos o el parqué de una estancia cuando no se encuentran piezas iguales a las dañadas, y un servicio de bricolaje de tres horas al año. Este último sirve para tareas como colgar cortinas o montar muebles; los materiales corren por cuenta del asegurado y hay que pedir cita con antelación.
  answers:
  - question: ¿El seguro de hogar cubre una fuga de agua que ha dañado el techo del vecino?
    answer: >-
      No, el seguro de hogar de Seguros Encina no cubre las filtraciones que dañan a terceros, como los vecinos. Estas se atienden con la responsabilidad civil. Solo cubre las filtraciones que son propietarias y privativas de la vivienda asegurada.
    supported: false
- passages:
  - >-
    El norte de Chile ofrece más de trescientas noches despejadas al año. La corriente fría de Humboldt mantiene las nubes a baja altura sobre el Pacífico, mientras que los Andes frenan la humedad procedente del este, y entre ambos queda una franja de aire extraordinariamente seco y estable. Si a ello se añaden la altitud y la escasez de ciudades que iluminen el cielo, se entiende que sea uno de los mejores lugares del planeta para la astronomía.
  - >-
    ALMA, inaugurado en 2013 en el llano de Chajnantor, a unos 5000 metros, reúne 66 antenas que funcionan como un solo radiotelescopio. El Very Large Telescope se encuentra bastante más abajo, en el cerro Paranal, y consta de cuatro unidades principales bautizadas con nombres en lengua mapuche. Los astrónomos de instituciones chilenas disponen del diez por ciento del tiempo de observación de ambos.
  - >-
    Algunos años, por lo general coincidiendo con El Niño, unas pocas lluvias invernales bastan para que germinen semillas que llevaban mucho tiempo en latencia. Es el llamado desierto florido, que entre septiembre y noviembre cubre de añañucas y patas de guanaco los llanos próximos a Copiapó y atrae a miles de visitantes, a quienes se pide que no salgan de los senderos.
  answers:
  - question: ¿Por qué hay tantos observatorios en el desierto de Atacama?
    answer: >-
      Hay tantos observatorios en el desierto de Atacama porque esta región cuenta con condiciones óptimas para la astronomía, como noches despejadas durante más de trescientas noches al año, baja humedad, y una gran estabilidad del clima. Además, la ausencia de contaminación lumínica y la gran altitud permiten observar con mayor claridad el cielo nocturno.
    supported: true
- passages:
  - >-
    Nacida en Paniza (Zaragoza) en 1900, María Moliner estudió Historia e ingresó muy joven en el cuerpo de archiveros y bibliotecarios. Durante la República colaboró con las Misiones Pedagógicas y redactó un plan nacional de bibliotecas, lo que le costó, acabada la guerra, perder dieciocho puestos en el escalafón. En 1946 pasó a dirigir la biblioteca de la Escuela de Ingenieros Industriales de Madrid.
  - >-
    En 1972 fue propuesta para ocupar un sillón de la Real Academia Española, pero la votación favoreció al lingüista Emilio Alarcos. Habría que esperar unos años más para que la institución eligiera a una mujer, la poeta Carmen Conde. Moliner, ya enferma, no volvió a presentarse, y murió en Madrid en 1981; García Márquez le dedicó entonces un artículo muy recordado.
  - >-
    La idea del Diccionario de uso del español tomó forma cuando su hijo Fernando le trajo de París un diccionario de inglés para estudiantes. Calculó que le llevaría un par de años y fueron unos quince. Trabajaba en casa, antes y después de su jornada en la biblioteca, con fichas y una máquina de escribir, y solo de vez en cuando contó con alguna colaboradora. Gredos lo publicó en dos tomos entre 1966 y 1967, gracias al empeño de Dámaso Alonso.
  answers:
  - question: ¿Cómo escribió María Moliner su diccionario?
    answer: >-
      María Moliner escribió su Diccionario de uso del español en casa, antes y después de su jornada laboral en la biblioteca, utilizando fichas y una máquina de escribir. Solo contó con la colaboración de pocos colaboradores.
    supported: true
- passages:
  - >-
    A diferencia de la mayoría de las salamandras, el ajolote alcanza la madurez sexual sin abandonar su forma larvaria, de modo que conserva toda la vida las branquias externas y la aleta dorsal. Este rasgo, llamado neotenia, no es lo único que ha llamado la atención de los biólogos: el animal regenera patas enteras, así como partes del corazón y de la médula espinal.
  - >-
    Los mexicas lo asociaban con Xólotl, hermano gemelo de Quetzalcóatl, que según el mito se transformó primero en maíz y luego en maguey para escapar del sacrificio, antes de arrojarse al agua. Mucho después, en la década de 1860, unos ejemplares enviados a París dieron origen a buena parte de las colonias que hoy se crían en los laboratorios de todo el mundo.
  - >-
    En libertad solo sobrevive en los canales de Xochimilco, al sur de la Ciudad de México, donde los censos pasaron de unos 6000 individuos por kilómetro cuadrado en 1998 a apenas 36 en 2014. Al avance de la urbanización y a las descargas de aguas residuales se suman la carpa y la tilapia, introducidas para fomentar la pesca, que devoran sus huevos y sus crías. Algunos investigadores sospechan que el ruido de las embarcaciones turísticas también podría perjudicarlo.
  answers:
  - question: ¿Por qué está en peligro el ajolote?
    answer: >-
      El ajolote está en peligro debido a la urbanización, las descargas de aguas residuales, la introducción de especies como la carpa y la tilapia, que devoran sus huevos y crías, y el posible impacto del ruido de las embarcaciones turísticas en su hábitat de canales en Xochimilco, cerca de la Ciudad de México.
    supported: true
- passages:
  - >-
    La Cuenta Clara de Banco Albor no cobra mantenimiento si domicilias una nómina de al menos 800 € o tienes menos de 30 años; en los demás casos cuesta 5 € al mes. Incluye una tarjeta de débito y tres retiradas mensuales gratuitas en cajeros de otras entidades. La Cuenta Clara Plus cuesta siempre 9 € al mes y añade tarjeta de crédito, seguro de viaje y retiradas ilimitadas en la zona euro.
  - >-
    Las transferencias ordinarias en euros son gratuitas y llegan el siguiente día hábil si las ordenas antes de las 16:00. Las inmediatas llegan en segundos, tienen un límite de 6.000 € por operación y no pueden anularse una vez enviadas. Los envíos en otras divisas cuestan un 0,4 % del importe, con un mínimo de 12 €, y tardan de tres a cinco días hábiles, según el banco de destino.
  - >-
    Si no reconoces un cargo, apaga la tarjeta en la app y pulsa «Reclamar» sobre el movimiento. Tienes 13 meses desde la fecha del cargo y te responderemos en un máximo de 15 días hábiles. Solo te pediremos una denuncia policial cuando el importe supere los 500 €. Los recibos domiciliados siguen otro procedimiento: puedes devolverlos durante ocho semanas, sin dar explicaciones, desde Recibos > Devolver.
  - >-
    Con ella puedes sacar hasta 600 € al día en cajeros, ampliables a 1.500 € desde la app. La tarjeta de débito Albor aplica una comisión del 2 % a las compras en moneda extranjera, frente al 1 % de la tarjeta de crédito Albor Oro, cuyo límite diario en cajeros es de 900 €. Las dos se renuevan automáticamente cada cinco años y se envían al domicilio un mes antes de que caduquen.
  answers:
  - question: la Cuenta Clara tiene comisión de mantenimiento?
    answer: >-
      Sí, la Cuenta Clara tiene una comisión de mantenimiento. Si no cumples con ciertos requisitos, como tener una nómina de al menos 800 € o ser menor de 30 años, cuesta 5 € al mes.
    supported: true
  - question: qué hago si veo un cargo que no reconozco
    answer: >-
      Si ves un cargo que no reconoces, apaga la tarjeta en la app y pulsa "Reclamar" sobre el movimiento. Tienes 13 meses desde la fecha del cargo y te responderán en un máximo de 15 días hábiles. Solo te pedirán una denuncia policial cuando el importe supere los 500 €.
    supported: true
  - question: ¿Cuánto efectivo puedo ingresar al día en un cajero Albor?
    answer: >-
      Puedes ingresar hasta 600 € al día en un cajero Albor, aunque con la app puedes ampliar ese límite a 1.500 €.
    supported: false
- passages:
  - >-
    El robot aspirador Brisa R5 tiene una autonomía de hasta 110 minutos en modo Eco, un depósito de polvo de 450 ml y una potencia de succión de 2.700 Pa. El Brisa R5 Pro alcanza los 180 minutos en el mismo modo y los 5.000 Pa, añade función de fregado e incluye una base de autovaciado con bolsa de 2,5 litros. Ambos se cargan en unas cuatro horas y salvan desniveles de hasta 18 mm.
  - >-
    Para conectarlo, mantén pulsados los botones Inicio y Base durante cinco segundos, hasta que la luz parpadee en azul, y sigue los pasos de la app Brisa Casa. Los modelos R5 y R5 Pro solo admiten redes wifi de 2,4 GHz; el R7 también funciona con las de 5 GHz. Si mantienes pulsado únicamente Inicio durante quince segundos, el robot vuelve a los valores de fábrica y borra los mapas guardados.
  - >-
    Mantenimiento de la serie R5: vacía el depósito después de cada uso y limpia el cepillo central una vez por semana. El filtro HEPA no debe mojarse; sacúdelo cada quince días y sustitúyelo cada tres meses, o cada dos si tienes mascotas. El prefiltro de espuma sí puede lavarse con agua fría y debe secarse 24 horas. Los cepillos laterales se cambian cada seis meses y cuestan 9,90 € el par.
  - >-
    Los robots Brisa nuevos tienen tres años de garantía y los reacondicionados, uno. La batería está cubierta durante 18 meses en los nuevos y 6 meses en los reacondicionados. Quedan excluidos los consumibles y los daños por aspirar líquidos. Para solicitar una reparación necesitas la factura y el número de serie, situado bajo el depósito. La recogida es gratuita, salvo en Canarias, Ceuta y Melilla.
  answers:
  - question: diferencia entre Brisa R5 y R5 Pro
    answer: >-
      El Brisa R5 tiene una autonomía de hasta 110 minutos en modo Eco, una potencia de succión de 2.700 Pa, un depósito de polvo de 450 ml y no incluye función de fregado. Por otro lado, el Brisa R5 Pro alcanza los 180 minutos en el mismo modo Eco, tiene una potencia de succión de 5.000 Pa, incluye función de fregado y cuenta con una base de autovaciado con
    supported: true
  - question: se puede lavar el filtro del Brisa R5?
    answer: >-
      Sí, se puede lavar el filtro HEPA del Brisa R5 con agua fría.
    supported: false
  - question: ¿Cuántos días tengo para devolver un robot Brisa si no me gusta?
    answer: >-
      Puedes devolver el robot Brisa durante 30 días si no te gusta, siempre que mantengas la factura y el número de serie.
    supported: false
- passages:
  - >-
    «La sal de los días» es una película de 1962 dirigida por Ernesto Calatrava y protagonizada por Lucía Ferrán y Paco Almansa. Rodada en blanco y negro en las salinas de Cabo de Gata durante siete semanas, dura 94 minutos y tiene música de Joaquín Olmedo. La censura suprimió once minutos del montaje original y retrasó su estreno comercial en Madrid hasta el 4 de febrero de 1964.
  - >-
    La nueva versión, estrenada en 2015, traslada la historia al norte de Chile. La dirigió Paula Errázuriz, con Antonia Leiva en el papel de Remedios y una breve aparición de Lucía Ferrán como la dueña de la pensión. Dura 118 minutos, costó 2,4 millones de dólares y recaudó 6,1 millones. Ganó el premio a la mejor fotografía en el Festival de Punta Brava, donde Leiva fue candidata a mejor actriz.
  - >-
    Publicada en Buenos Aires en 1955, la novela «Salitre», de Carmen Ledesma, narra la huelga de unos jornaleros a través de los ojos de Remedios, una viuda de treinta años. Ha dado lugar a dos películas, ambas tituladas «La sal de los días». En el libro, la protagonista muere en el incendio del almacén; Calatrava prefirió que emigrara a Francia, mientras que Errázuriz respetó el desenlace original.
  - >-
    Calatrava (1920-1997) rodó catorce largometrajes, entre ellos «Tren de madrugada» (1958), premiado en Locarno, y la comedia «Los días contados» (1969), su mayor éxito de taquilla, con 2,8 millones de espectadores. Para el crítico Luis Arenal, su mejor obra es «La sal de los días». La Filmoteca la restauró en 2009 y recuperó ocho de los minutos cortados gracias a una copia hallada en Toulouse.
  answers:
  - question: quién dirigió La sal de los días
    answer: >-
      La película «La sal de los días» fue dirigida por Ernesto Calatrava en su versión original de 1962. En la nueva versión estrenada en 2015, la película fue dirigida por Paula Errázuriz.
    supported: true
  - question: cuánto recaudó La sal de los días de 1962
    answer: >-
      La película "La sal de los días" de 1962 recaudó 6,1 millones de dólares.
    supported: false
- passages:
  - >-
    Roaming con Nuvia Móvil. En la Zona 1 (Unión Europea, Islandia y Noruega) puedes usar los minutos de tu tarifa sin coste adicional. Los datos tienen un límite de uso razonable: 12 GB al mes con Nuvia Esencial y 30 GB con Nuvia Total. Si lo superas, cada GB adicional cuesta 1,80 €. El Reino Unido y Suiza pertenecen a la Zona 2, donde necesitas el Bono Viajero, de 6 € al día por 1 GB.
  - >-
    Las tarifas de solo móvil no tienen permanencia, salvo que hayas financiado un teléfono con descuento, en cuyo caso es de 24 meses. Los paquetes Nuvia Hogar (fibra y móvil) tienen un compromiso de 12 meses, con una penalización máxima de 120 € que se reduce según el tiempo cumplido. Tras la baja dispones de 30 días para devolver el rúter; si no lo haces, te cobraremos 60 €.
  - >-
    ¿Has perdido la SIM? Bloquea la línea desde la app, en Mi línea > Seguridad, o llamando al 1661. El duplicado físico cuesta 7 € y suele llegar en dos o tres días laborables; también puedes recogerlo en tienda presentando el documento de identidad del titular. El primer cambio a eSIM es gratuito y los siguientes cuestan 3 €. Conservarás tu número, pero no los contactos guardados en la tarjeta.
  - >-
    Esta tarifa dejó de comercializarse el 31 de enero de 2024, aunque quienes ya la tenían pueden conservarla. Nuvia Básica incluye 8 GB y 200 minutos por 9 € al mes y no acumula los datos sobrantes. La sustituye Nuvia Esencial, con 25 GB acumulables y llamadas ilimitadas por 12 €. Nuvia Total ofrece 100 GB por 22 €. El cambio de tarifa es gratis y se aplica el día 1 del mes siguiente.
  answers:
  - question: ¿Nuvia tiene permanencia?
    answer: >-
      Sí, Nuvia tiene permanencia en algunos de sus paquetes, como Nuvia Hogar, que ofrece un compromiso de 12 meses y una penalización máxima de 120 €.
    supported: true
  - question: cuánto tarda la portabilidad a Nuvia
    answer: >-
      La portabilidad a Nuvia es inmediata, se aplica el día 1 del mes siguiente.
    supported: false
  - question: cuántos gigas tengo en la UE con Nuvia Esencial
    answer: >-
      Con Nuvia Esencial en la Zona 1 (Unión Europea, Islandia y Noruega), tienes 25 GB de datos acumulables.
    supported: false
- passages:
  - >-
    La Voyager 1 despegó de Cabo Cañaveral el 5 de septiembre de 1977 a bordo de un cohete Titan IIIE. Sobrevoló Júpiter en marzo de 1979 y Saturno en noviembre de 1980. La maniobra para observar de cerca la luna Titán la sacó del plano de la eclíptica, por lo que ya no pudo visitar más planetas. El 25 de agosto de 2012 cruzó la heliopausa, a unas 121 unidades astronómicas del Sol.
  - >-
    Su gemela había partido dieciséis días antes, el 20 de agosto, por una trayectoria más lenta. La Voyager 2 es la única nave que ha visitado Urano (enero de 1986) y Neptuno (agosto de 1989), donde fotografió la Gran Mancha Oscura y los géiseres de Tritón. Entró en el espacio interestelar el 5 de noviembre de 2018, a unas 119 unidades astronómicas, con su detector de plasma aún en funcionamiento.
  - >-
    Les abrieron camino las Pioneer. La Pioneer 10, lanzada en marzo de 1972, fue la primera sonda en atravesar el cinturón de asteroides y en sobrevolar Júpiter, en diciembre de 1973; su última señal se recibió en enero de 2003. La Pioneer 11 fue la primera en llegar a Saturno, en septiembre de 1979, y enmudeció en 1995. Ambas llevan una placa de aluminio con las figuras de un hombre y una mujer.
  - >-
    Cada Voyager transporta un disco de cobre bañado en oro, de 30 centímetros, con saludos en 55 idiomas, sonidos de la naturaleza y unos 90 minutos de música, elegidos por un comité que presidió Carl Sagan. La electricidad procede de tres generadores de plutonio que pierden unos 4 vatios al año. Los ingenieros creen que, si no hay averías graves, algún instrumento podría seguir activo hacia 2030.
  answers:
  - question: qué Voyager se lanzó primero
    answer: >-
      La Voyager 1 se lanzó primero, el 5 de septiembre de 1977, seguida 16 días después por la Voyager 2 el 20 de agosto de 1977.
    supported: false
  - question: ¿Qué contiene el disco de oro de las Voyager?
    answer: >-
      El disco de oro de las Voyager contiene saludos en 55 idiomas, sonidos de la naturaleza y unos 90 minutos de música, seleccionada por un comité presidido por Carl Sagan.
    supported: true
- passages:
  - >-
    Las elecciones presidenciales de Costa Serena de 1994 se decidieron en segunda vuelta el 12 de junio. Marta Irigoyen, del Frente Cívico, obtuvo el 52,3 % de los votos frente al 47,7 % de Leandro Bustos, del Partido Nacional, que había ganado la primera vuelta con el 41 %. La participación fue del 78 %. Irigoyen, exministra de Salud, se convirtió en la primera mujer en presidir el país.
  - >-
    Durante su mandato (1994-1999) se creó el Seguro Único de Salud, se firmó el tratado de límites con Maragua y se abolió el servicio militar obligatorio. La inflación bajó del 34 % al 9 %, si bien el desempleo subió del 8 % al 13 %. Irigoyen no pudo presentarse en 1999 porque la Constitución de 1982 prohibía la reelección consecutiva, y al año siguiente fue nombrada embajadora en Lisboa.
  - >-
    Leandro Bustos llegó por fin a la presidencia en 1999, al vencer en primera vuelta con el 54,1 % a Tomás Irigoyen, hermano de la mandataria saliente. Privatizó la compañía telefónica en 2000 e inauguró el puerto de Bahía Mansa en 2002. Renunció el 7 de marzo de 2003, tras cinco semanas de huelga general, y la vicepresidenta Noemí Arriaga completó el periodo hasta agosto de 2004.
  - >-
    La reforma constitucional de 2006, impulsada por el presidente Esteban Roldán, acortó el mandato de cinco a cuatro años y permitió una reelección consecutiva. Fue aprobada en referéndum el 22 de octubre con el 61 % de los votos y una participación del 49 %. El texto mantuvo los 120 escaños de la Asamblea; la propuesta de crear un Senado se había retirado antes de la consulta.
  answers:
  - question: qué cambió la reforma constitucional de 2006
    answer: >-
      La reforma constitucional de 2006 cambió el mandato presidencial de cinco a cuatro años y permitió la reelección consecutiva, permitiendo a los presidentes ejercer un segundo mandato si ganan las elecciones. Además, se mantuvieron los 120 escaños de la Asamblea Nacional, aunque se había propuesto crear un Senado que finalmente no se incluyó en el texto aprobado en referéndum.
    supported: true
  - question: quién ganó las elecciones de 1994 en Costa Serena
    answer: >-
      Marta Irigoyen, del Frente Cívico, ganó las elecciones presidenciales de 1994 en Costa Rica con el 52,3 % de los votos, superando a Leandro Bustos, del Partido Nacional, que obtuvo el 47,7 % en la segunda vuelta el 12 de junio.
    supported: false
  - question: ¿Por qué no se presentó Marta Irigoyen en 1999?
    answer: >-
      Marta Irigoyen no se presentó en 1999 porque la Constitución de 1982 prohibía la reelección consecutiva.
    supported: true
- passages:
  - >-
    El lago Huayrani se encuentra a 3.940 metros de altitud, entre las provincias de Collpa y San Dionisio. Con 612 km² y una profundidad máxima de 148 metros, es uno de los mayores lagos de agua dulce de la meseta. Recibe once ríos, de los cuales el Chaquimayo aporta cerca del 40 % del caudal, y desagua por el río Salinero, que recorre 96 kilómetros hasta la laguna Huayrani Chico.
  - >-
    A diferencia de su vecino, es salobre y no pasa de los 4 metros de profundidad. La laguna Huayrani Chico, situada a 3.815 metros, ocupa unos 890 km² en años lluviosos, pero se secó por completo en 1983 y en 2016. Un informe universitario de 2018 señala que el desvío de agua para las minas de estaño pudo agravar la segunda desecación. En sus orillas anidan tres especies de flamencos.
  - >-
    La Reserva Nacional Huayrani se creó en 1978 para proteger los totorales y al zampullín de collar, un ave incapaz de volar de la que quedaban 1.300 ejemplares en el censo de 2021. La trucha, introducida en 1942, y el pejerrey, llegado en 1956, han desplazado a varios peces nativos. Dentro de la reserva se prohíbe la pesca con red, excepto a las comunidades ribereñas registradas.
  - >-
    Las lanchas a la isla Kantuta salen de Puerto Illanes a las 8:00 y a las 13:30 y tardan 50 minutos. Es la mayor de las nueve islas del lago, tiene unos 700 habitantes y conserva terrazas de cultivo del siglo XIII. La isla Pariwana, deshabitada, queda a hora y media y alberga 23 torres funerarias excavadas en 1964 por la arqueóloga Delia Mamani; solo puede visitarse con guía.
  answers:
  - question: profundidad del lago Huayrani
    answer: >-
      La profundidad máxima del lago Huayrani es de 148 metros.
    supported: true
  - question: cuándo se secó la laguna Huayrani Chico
    answer: >-
      La laguna Huayrani Chico se secó completamente en 1983. Un informe universitario de 2018 señala que el desvío de agua para las minas de estaño pudo agravar la segunda desecación.
    supported: true
  - question: ¿Se puede pescar en la reserva Huayrani?
    answer: >-
      Sí, se puede pescar en la reserva Huayrani, pero con restricciones. Se prohíbe la pesca con red salvo para las comunidades ribereñas registradas.
    supported: true
- passages:
  - >-
    Amalia Requejo Sanz (Zamora, 1898 - Ciudad de México, 1981) fue una pintora y grabadora española, considerada una de las principales figuras del realismo mágico castellano. Estudió en la Escuela de San Fernando entre 1917 y 1922 con Eusebio Larrañaga. En 1939 se exilió en México, donde enseñó grabado durante veinte años. Su obra más conocida es «Las lavanderas del Duero» (1931).
  - >-
    Su sobrina, Amalia Requejo Pardo (Valladolid, 1934), se dedicó a la escultura en hierro y firmó sus primeras piezas como «Malia» para evitar confusiones. Vivió en Roma de 1958 a 1963, becada por la Fundación Arce, y recibió el Premio Castilla de las Artes en 1992. Es autora de «Puerta del viento», de nueve metros de altura, instalada en 1987 frente a la estación de Palencia.
  - >-
    «Las lavanderas del Duero», óleo sobre lienzo de 190 × 240 cm, obtuvo la segunda medalla en la Exposición de Otoño de 1932. Se dio por perdido durante la guerra y reapareció en 1974 en un almacén de Burdeos. El Museo Provincial de Zamora lo compró en 1979 por cuatro millones de pesetas y lo expone en la sala 6. Un boceto a carboncillo, de 1930, pertenece al Museo de Arte de Puebla.
  - >-
    La retrospectiva «Dos Amalias» reunió en Salamanca, del 9 de marzo al 30 de junio de 2019, 84 pinturas de la tía y 27 esculturas de la sobrina. Su comisario, Jorge Villalaín, cree que la mujer de «Retrato en azul» (1946) podría ser la poeta Elisa Tornel, aunque ningún documento lo confirma. La muestra recibió 61.000 visitantes y viajó después a Oporto en una versión reducida.
  answers:
  - question: dónde está el cuadro Las lavanderas del Duero
    answer: >-
      El cuadro "Las lavanderas del Duero" de Amalia Requejo Sanz se encuentra en el Museo Provincial de Zamora.
    supported: true
  - question: ¿Quién es la mujer de Retrato en azul?
    answer: >-
      La mujer de "Retrato en azul" (1946) podría ser la poeta Elisa Tornel, aunque ningún documento lo confirma.
    supported: true
  - question: en qué año volvió a España la pintora Amalia Requejo
    answer: >-
      Amalia Requejo Sanz volvió a España en 1979, año en que el Museo Provincial de Zamora compró la obra «Las lavanderas del Duero».
    supported: false
