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
