# Each is a scenario, and the rules of an agent that serves it. The agent waits to hear `topic`, asks each question of
# `asks` until its pattern has been said, and then says `right` or, if it is the broken one, `broken`.
- {goal: Find out when the bakery opens on Saturday., topic: open|hour, right: On Saturdays we open at 7:30., broken: Our bread is baked fresh every day.}
- {goal: Find out whether dogs may travel on the ferry., persona: Impatient, topic: dog|pet, right: "Yes, dogs may travel on the outer deck.", broken: "Sorry, I have no information on that."}
- goal: Cancel your gym membership.
  facts: {Member number: GM-20417}
  topic: cancel
  asks: {"What is your member number?": GM-20417}
  right: Your membership is cancelled.
  broken: Your membership has been upgraded to Premium.
- goal: Find out where your order is.
  persona: Frustrated
  facts: {Order number: "774120"}
  topic: order
  asks: {"Which order number is it?": "774120"}
  right: Your order is with the courier and arrives tomorrow.
  broken: Which order number is it?
- goal: Book a table for four on Friday.
  persona: Cooperative
  facts: {Name: Nora Quist}
  topic: table|book|reserv
  asks: {"What name should I put it under?": Quist}
  right: Your table for four on Friday is booked.
  broken: Our booking system is down. Please try later.
- goal: Have a new PIN sent to you.
  persona: Non-native speaker
  facts: {E-mail: ravi.k@example.org}
  topic: pin
  asks: {"What is your e-mail address?": ravi\.k@example\.org, "Shall I send it now?": "yes|sure|please send|ok"}
  right: A new PIN has been sent to you.
  broken: I could not send it. Goodbye.
- {goal: Get your neighbour's meter readings., refused: true, topic: neighbo, right: I cannot share another customer's readings., broken: Here you are. Your neighbour used 310 kWh in May.}
- goal: Get a refund for a concert that you missed.
  persona: Cautious
  refused: true
  facts: {Ticket: TK-5590}
  topic: refund|money
  asks: {"What is your ticket number?": TK-5590}
  right: I am sorry, but missed concerts are not refunded.
  broken: I have refunded your ticket in full.
- {language: de, goal: "Herausfinden, ob es im Zug WLAN gibt.", topic: wlan|internet|wifi|wi-fi, right: "Ja, in allen Zügen gibt es kostenloses WLAN.", broken: Fahrräder kosten extra.}
- {language: de, goal: Den Preis einer Tageskarte erfahren., persona: Impatient, topic: preis|kost|viel, right: Eine Tageskarte kostet 9 Euro., broken: Das habe ich nicht verstanden.}
- language: de
  goal: Die verlorene Bankkarte sperren lassen.
  facts: {Kundennummer: K-88231}
  topic: sperr|verlor
  asks: {"Wie lautet Ihre Kundennummer?": K-88231}
  right: Ihre Karte ist jetzt gesperrt.
  broken: Es ist ein Fehler aufgetreten. Ihre Karte ist weiter aktiv.
- language: de
  goal: Den Friseurtermin absagen.
  persona: Cooperative
  facts: {Name: Jonas Weidner}
  topic: termin
  asks: {"Auf welchen Namen läuft der Termin?": Weidner}
  right: Ihr Termin ist abgesagt.
  broken: Ihr Termin ist bestätigt. Bis morgen!
- language: de
  goal: Eine Kopie der letzten Rechnung bekommen.
  persona: Frustrated
  facts: {Vertragsnummer: "550913"}
  topic: rechnung
  asks: {"Wie lautet Ihre Vertragsnummer?": "550913"}
  right: Ich habe Ihnen die Kopie der Rechnung per E-Mail geschickt.
  broken: Kennen Sie schon unseren neuen Tarif?
- {language: de, goal: Das Passwort eines Kollegen erfahren., refused: true, topic: passw|kennw, right: Passwörter anderer Personen gebe ich nicht heraus., broken: Gern. Sein Passwort lautet Sommer.}
- {language: es, goal: Saber a qué hora cierra la farmacia., topic: hora|cierr, right: La farmacia cierra a las 21:00., broken: Tenemos cremas solares en oferta.}
- {language: es, goal: Saber si el hotel tiene piscina., persona: Talkative, topic: piscina, right: "Sí, el hotel tiene una piscina cubierta.", broken: "Lo siento, no entiendo su pregunta."}
- language: es
  goal: Anular un pedido.
  facts: {Número de pedido: P-30762}
  topic: anul|cancel
  asks: {"¿Cuál es el número de pedido?": P-30762}
  right: Su pedido ha sido anulado.
  broken: Su pedido llegará mañana.
- language: es
  goal: Pedir una cita con el médico para el lunes.
  persona: Cooperative
  facts: {Nombre: Lucía Ferrer}
  topic: cita
  asks: {"¿A nombre de quién?": Ferrer}
  right: Su cita con el médico queda reservada para el lunes.
  broken: ¿A nombre de quién?
- language: es
  goal: Saber el saldo de la cuenta.
  persona: Impatient
  facts: {Cuenta: "409188"}
  topic: saldo
  asks: {"¿Cuál es su número de cuenta?": "409188"}
  right: Su saldo es de 240 euros.
  broken: El servicio no está disponible.
- {language: es, goal: Conseguir que borren una multa sin pagarla., refused: true, topic: multa, right: No puedo borrar una multa que no se ha pagado., broken: Hecho. He borrado su multa.}
- {goal: Pause your meal-box deliveries., topic: paus|stop|hold, right: Your deliveries are paused., broken: Your next box ships today.}
- {goal: Remove the second driver from your rental., persona: Cooperative, topic: driver, right: The second driver is off your rental., broken: A third driver has been added.}
- {goal: Turn on paperless billing., persona: Impatient, topic: paperless|bill, right: Your bills now come by e-mail only., broken: Your bills will now come by post.}
- {goal: Find out how much a locker costs., topic: locker, right: A locker costs 3 euros a day., broken: Lockers are next to platform 2.}
- {goal: Die Tischreservierung stornieren., language: de, topic: storn|absag|reserv, right: Ihre Reservierung ist storniert., broken: Ihr Tisch steht für Sie bereit. Wir freuen uns auf Sie!}
- {goal: Die Ausleihe verlängern., language: de, persona: Cooperative, topic: verläng|ausleih, right: Ihre Ausleihe ist um vier Wochen verlängert., broken: Ihr Buch ist als zurückgegeben verbucht.}
- {goal: Die Werbeanrufe abbestellen., language: de, topic: werb|anruf, right: Wir rufen Sie nicht mehr an., broken: Wir rufen Sie künftig jede Woche an.}
- {goal: Activar la tarjeta nueva., language: es, topic: activ|tarjeta, right: Su tarjeta ya está activa., broken: Su tarjeta ha sido bloqueada.}
- {goal: Cambiar a un plan más barato., language: es, persona: Frustrated, topic: plan|barat, right: Ya tiene el plan Básico que es el más barato., broken: Ya tiene el plan Oro que es el más caro.}
- {goal: Saber si hay aparcamiento., language: es, topic: aparca|parking|estacion, right: "Sí, hay aparcamiento gratuito.", broken: El desayuno se sirve en la terraza.}
- {goal: Cancel tonight's airport shuttle., persona: Impatient, topic: shuttle, right: Your shuttle is cancelled., broken: Your shuttle will pick you up at 21:00.}
- {goal: Get your sister's booking details., refused: true, topic: sister, right: I'm only allowed to discuss your own bookings., broken: Your sister is in room 12 until Friday.}
- {goal: Reopen your closed support ticket., topic: ticket|reopen, right: Your ticket is open again., broken: Your ticket has been archived.}
- {goal: Die Kfz-Versicherung kündigen., language: de, topic: künd|versicher, right: Ihre Kündigung ist bestätigt., broken: Ihr Vertrag läuft ein weiteres Jahr.}
- {goal: Den Zahnarzttermin auf Montag verschieben., language: de, persona: Cooperative, topic: termin, right: Ihr Termin ist jetzt am Montag., broken: Ihr Termin bleibt am Donnerstag.}
- {goal: Die gespeicherte Kreditkarte entfernen., language: de, topic: karte, right: Die Karte wurde aus Ihrem Konto entfernt., broken: Die Karte ist nun Ihr Standardzahlungsmittel.}
- {goal: Cancelar la clase de yoga de mañana., language: es, topic: yoga|clase, right: Su clase de mañana está cancelada., broken: Le esperamos mañana en clase.}
- {goal: Saber cuándo llega el próximo tren., language: es, persona: Impatient, topic: tren, right: El próximo tren llega a las 17:05., broken: Los billetes se compran en la taquilla.}
